import pytest

from insiemi_server.quoting import pasteable


@pytest.mark.parametrize(
    ("platform", "folder", "written"),
    [
        ("win32", r"C:\Users\Niccolò\dati", r"C:\Users\Niccolò\dati"),
        ("win32", r"C:\Users\Ada D'Amico", '"C:\\Users\\Ada D\'Amico"'),
        ("win32", r"D:\1A&1B", r'"D:\1A&1B"'),
        ("win32", "\\\\nas\\aula docenti\\", r'"\\nas\aula docenti\\"'),
        ("linux", "/srv/prima A", "'/srv/prima A'"),
    ],
)
def test_a_printed_command_is_quoted_for_the_systems_shell(monkeypatch, platform, folder, written):
    monkeypatch.setattr("sys.platform", platform)
    assert pasteable(["insiemi", "--data-dir", folder]) == f"insiemi --data-dir {written}"
