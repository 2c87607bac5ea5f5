"""Which screen shows which place of the console. Local play never loads these."""

from insiemi_engine.presenters import console
from insiemi_tui.screens.console import menus
from insiemi_tui.screens.console.lesson import LessonControlScreen
from insiemi_tui.screens.console.names import NamesScreen
from insiemi_tui.screens.console.programme import ProgrammeScreen
from insiemi_tui.screens.console.projector import ProjectorScreen
from insiemi_tui.screens.console.report import ReportScreen
from insiemi_tui.screens.routes import PUPIL_ROUTES, Routes

CONSOLE_ROUTES: Routes = {
    **PUPIL_ROUTES,
    console.ConsoleHome: menus.ConsoleHomeScreen,
    console.ClassPage: menus.ClassScreen,
    console.ProgrammePage: ProgrammeScreen,
    console.NamesPage: NamesScreen,
    console.NamesPreview: menus.PreviewScreen,
    console.PupilsPage: menus.PupilsScreen,
    console.PupilPage: menus.PupilScreen,
    console.LessonPage: LessonControlScreen,
    console.ReportPage: ReportScreen,
    console.PupilReportPage: ReportScreen,
    console.ProjectorPage: ProjectorScreen,
}
