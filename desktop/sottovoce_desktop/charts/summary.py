"""A printable summary for the patient's own file. It names them, so it never goes where exports go."""

from datetime import date
from html import escape
from pathlib import Path

from PySide6.QtCore import QBuffer, QEvent, QMarginsF, Qt, QUrl
from PySide6.QtGui import QImage, QPageLayout, QPageSize, QPdfWriter, QTextDocument
from PySide6.QtWidgets import QApplication, QFileDialog, QWidget

from sottovoce.depression.results import CAUTION
from sottovoce.errors import SottovoceError
from sottovoce.files import whole_file
from sottovoce.project.store import Project
from sottovoce_desktop.charts.gauge import Gauge, interval_text
from sottovoce_desktop.charts.plots import Plot, trend_key
from sottovoce_desktop.charts.tables import Table, marker_table, scale_text, score_table
from sottovoce_desktop.dialogs.fields import documents
from sottovoce_desktop.look.theme import LIGHT
from sottovoce_desktop.preferences import recall
from sottovoce_desktop.state.estimates import Visit
from sottovoce_desktop.state.workspace import Workspace
from sottovoce_desktop.text import day_text, tr

_SAVED = "summaries"  # a document of the person's recordings, so that it is erased with them
_WIDTH, _DENSITY = 660, 3
_STYLE = f"""
body {{ color: {LIGHT.text}; font-size: 9pt }} h1 {{ font-size: 16pt; margin: 0 }} p {{ margin: 3px 0 }}
h2 {{ font-size: 11pt; margin: 14px 0 4px 0 }}
.aside, th {{ color: {LIGHT.muted}; font-size: 8pt; font-weight: normal }}
td, th {{ padding: 2px 4px; border-bottom: 1px solid {LIGHT.line} }} table {{ border-collapse: collapse }}
"""


def summaries(project: Project, recording_id: int) -> list[Path]:
    return [path for name in project.load(recording_id, _SAVED, list[str]) or [] if (path := Path(name)).exists()]


def save_summary(parent: QWidget, workspace: Workspace, person_id: int | None, visits: list[Visit]) -> None:
    suggested = documents() / f"{tr('Summary')} {visits[-1].recording.recorded} {visits[-1].recording.code}.pdf"
    if name := QFileDialog.getSaveFileName(parent, tr("Summary for the patient's file"), str(suggested), "PDF (*.pdf)")[
        0
    ]:
        path = Path(name if name.lower().endswith(".pdf") else f"{name}.pdf").resolve()
        write_summary(workspace.project, person_id, visits, path)
        workspace.done.emit(tr("Saved {path}. It names the patient, so do not share it.").format(path=path))


def write_summary(project: Project, person_id: int | None, visits: list[Visit], path: Path) -> None:
    """Of the last of the visits, with the trend up to it."""
    folders = {file.parent for r in project.recordings.all() for file in project.recordings.exports(r.id)}
    if any(path.is_relative_to(folder) for folder in [*folders, *filter(None, [recall("export/folder")])]):
        raise SottovoceError(tr("That folder holds exports, and the summary names the patient. Choose another folder."))
    document = QTextDocument(defaultStyleSheet=_STYLE)
    document.setDefaultFont(QApplication.font())
    document.setHtml(f"<body>{''.join(_content(document, project, person_id, visits))}</body>")
    buffer = QBuffer()  # Qt's own writing to a file does not report a full disk
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    writer.setPageMargins(QMarginsF(17, 15, 17, 15), QPageLayout.Unit.Millimeter)
    document.setPageSize(writer.pageLayout().paintRectPixels(_dots_per_inch()).size().toSizeF())
    document.print_(writer)
    with whole_file(path) as partial:
        partial.touch(mode=0o600)
        partial.write_bytes(buffer.data().data())
    number = visits[-1].recording.id
    project.save(number, _SAVED, sorted({str(saved) for saved in (*summaries(project, number), path)}))


def _dots_per_inch() -> int:
    return round(QApplication.primaryScreen().logicalDotsPerInch())


def _content(document: QTextDocument, project: Project, person_id: int | None, visits: list[Visit]) -> list[str]:
    def tag(name: str, text: str, aside: bool = False) -> str:
        return f"<{name}{' class=aside' if aside else ''}>{escape(text)}</{name}>"

    def image(widget: QWidget) -> str:
        name = f"figure{len(parts)}"
        document.addResource(QTextDocument.ResourceType.ImageResource, QUrl(name), _picture(widget))
        return f'<p><img src="{name}" width="{(_WIDTH - 10) * _dots_per_inch() // 96}"></p>'

    last, scores = visits[-1], project.people.scores(person_id) if person_id else []
    made = tr("Made by Sottovoce on {day}. Confidential: for the patient's file.").format(day=day_text(date.today()))
    parts = [
        tag("h1", project.people.get(person_id).name if person_id else last.recording.path.name),
        tag("p", made, True),
    ]
    parts.append(tag("h2", tr("Estimate from speech, {day}").format(day=day_text(last.recording.recorded))))
    if estimate := last.assessment and last.assessment.estimate:
        (gauge := Gauge(LIGHT)).show_estimate(estimate)
        parts.append(tag("p", f"{estimate.bdi:.0f} ({interval_text(estimate)}) · {scale_text(estimate)}"))
        parts += [image(gauge), tag("p", estimate.record), *(tag("p", note, True) for note in estimate.notes)]
    else:
        parts.append(tag("p", (last.assessment and last.assessment.declined) or tr("No estimate has been made.")))
    parts.append(tag("p", CAUTION))
    if scores or sum(bool(visit.assessment and visit.assessment.estimate) for visit in visits) > 1:
        (trend := Plot("", 10, LIGHT, _DENSITY)).show_trend(visits, scores)
        parts += [tag("h2", tr("Over the visits")), image(trend), tag("p", trend_key(scores), True)]
    for heading, table in (
        (tr("How the patient spoke"), marker_table(visits, 5)),
        (tr("Questionnaires"), score_table(scores)),
    ):
        parts += [tag("h2", heading), _table(table)] if len(table) > 1 else []
    return parts


def _table(rows: Table) -> str:
    def line(cells: list[str], name: str) -> str:
        return "".join(
            f"<{name} align={'right' if n else 'left'}>{escape(text)}</{name}>" for n, text in enumerate(cells)
        )

    lines = [line(rows[0], "th"), *(line(cells, "td") for cells in rows[1:])]
    return "<table width=100%>" + "".join(f"<tr>{cells}</tr>" for cells in lines) + "</table>"


def _picture(widget: QWidget) -> QImage:
    widget.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
    widget.resize(_WIDTH, widget.minimumHeight())
    widget.show()
    QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
    QApplication.sendPostedEvents(None, QEvent.Type.MetaCall)  # a plot lays out its axes in these
    image = QImage(widget.size() * _DENSITY, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(_DENSITY)
    image.fill(Qt.GlobalColor.white)
    widget.render(image, renderFlags=QWidget.RenderFlag.DrawChildren)
    widget.close()
    widget.deleteLater()
    return image
