/* Runs the Python statement START with the bundle's own Python.
 *
 * Python is loaded into this process, not started as another, so that the firewall and the Task
 * Manager see Insiemi. With DESKTOP this is Insiemi.exe: no console, one folder above the rest.
 */
#include <windows.h>
#include <pathcch.h>
#include <stdio.h>
#include <stdlib.h>

#define LONGEST_PATH 32768

#ifdef DESKTOP
#define PROGRAM_FOLDER L"programma"
#else
#define PROGRAM_FOLDER L"."
#endif

typedef int (*PythonMain)(int, wchar_t **);

static wchar_t executable[LONGEST_PATH], folder[LONGEST_PATH];

static int fail(const wchar_t *message)
{
#ifdef DESKTOP
    MessageBoxW(NULL, message, L"Insiemi", MB_ICONERROR | MB_SETFOREGROUND);
#else
    fwprintf(stderr, L"%ls\n", message);
#endif
    return 1;
}

static const wchar_t *in_folder(const wchar_t *name)
{
    static wchar_t path[LONGEST_PATH];
    PathCchCombineEx(path, LONGEST_PATH, folder, name, PATHCCH_ALLOW_LONG_PATHS);
    return path;
}

static void find_folder(void)
{
    GetModuleFileNameW(NULL, executable, LONGEST_PATH);
    wcscpy(folder, executable);
    PathCchRemoveFileSpec(folder, LONGEST_PATH);
    wcscpy(folder, in_folder(PROGRAM_FOLDER));
}

static BOOL exists(const wchar_t *name)
{
    return GetFileAttributesW(in_folder(name)) != INVALID_FILE_ATTRIBUTES;
}

static PythonMain load_python(void)
{
    /* Extension modules look here too for the DLLs that they need, and never along PATH. */
    AddDllDirectory(folder);
    HMODULE python =
        LoadLibraryExW(in_folder(PYTHON L".dll"), NULL, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
    return python ? (PythonMain)(void *)GetProcAddress(python, "Py_Main") : NULL;
}

int wmain(int count, wchar_t **given)
{
    find_folder();
    /* Explorer runs a program that is inside a zip by unpacking that one file. */
    if (!exists(PYTHON L".dll") || !exists(PYTHON L"._pth") || !exists(PYTHON L".zip"))
        return fail(L"Insiemi non trova i suoi file: prima va estratto dal file zip.\n\n"
                    L"Fai clic con il tasto destro sul file zip e scegli \"Estrai tutto\". "
                    L"Poi apri Insiemi nella nuova cartella, senza spostarlo da quella.");
    PythonMain python_main = load_python();
    if (!python_main)
        return fail(L"Insiemi non riesce a partire. Serve Windows 10 o 11, a 64 bit.\n\n"
                    L"Se lo hai, estrai di nuovo il file zip in una cartella nuova.");

    wchar_t *own[] = {executable, L"-X", L"utf8", L"-c", START};
    wchar_t *arguments[ARRAYSIZE(own) + count];
    memcpy(arguments, own, sizeof own);
    memcpy(arguments + ARRAYSIZE(own), given + 1, count * sizeof *given);
    return python_main(ARRAYSIZE(own) + count - 1, arguments);
}
