/* Windows 10 has this DLL and Wine 8 does not. It goes in the test prefix, never in the zip. */
#include <windows.h>
#include <ntsecapi.h>

__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE data, SIZE_T size)
{
    return RtlGenRandom(data, size);
}
