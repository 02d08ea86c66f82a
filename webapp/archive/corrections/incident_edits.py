"""What an editor can decide about incidents. Each is one logged change."""

import datetime as dt
import secrets
from collections.abc import Collection, Iterator, Sequence
from typing import Any, NamedTuple, TypedDict

from msgspec.structs import replace

from geoparser.document import JAMAICA
from geoparser.errors import InputError
from geoparser.incidents.kinds import NO_TOLL, NOT_FATAL
from geoparser.records import Incident, IncidentType, Place, Span
from webapp.analysis.wording import TYPE_NAMES, long_date
from webapp.archive import incidents
from webapp.archive.corrections import log
from webapp.archive.corrections.article_edits import verdict
from webapp.archive.corrections.desk import Desk, GoneError, open_desk
from webapp.archive.corrections.log import Change
from webapp.archive.corrections.places import describe
from webapp.archive.corrections.records import Correction, same_place
from webapp.archive.corrections.subjects import Draft
from webapp.archive.database import Archive
from webapp.archive.records import IncidentRecord

Made = list[tuple[int, Correction]]


class Facts(TypedDict, total=False):
    """Only those that are to change. None is "not stated"."""

    type: IncidentType
    place: Place | None
    date: dt.date | None
    killed: int | None
    injured: int | None


class _Report(NamedTuple):
    id: int
    desk: Desk
    draft: Draft

    def correction(self, **values: Any) -> tuple[int, Correction]:
        return self.desk.id, replace(self.desk.about(self.draft), **values)


class IncidentEdits(NamedTuple):
    """An incident is given by its address. Any of its reports' ids is one."""

    archive: Archive
    author: str

    def amend(self, address: int, facts: Facts) -> Change:
        """Correct an incident, by correcting the reports that gave it the wrong values."""
        with self.archive.write():
            incident, members = self._open(address)
            now = {
                "type": incident.type,
                "place": incident.place,
                "date": incident.date_stated and incident.date,
            }
            shares: dict[int, Any] = {member.id: {} for member in members}
            for name, value in facts.items():
                for member in _answerable(members, name, now.get(name) or None, value):
                    shares[member.id][name] = value
            made = [each for it in members if shares[it.id] for each in _amended(it, shares[it.id])]
            return self._record(
                f"Corrected incident {incident.id} ({_listed(facts)})", made + _held_together(members)
            )

    def amend_report(self, report_id: int, facts: Facts) -> Change:
        """Correct what one article says. That then outvotes the incident's other reports."""
        with self.archive.write():
            incident, members = self._open(report_id)
            own = _among(members, report_id)
            made = list(_amended(own, facts))
            for other in members:
                earlier: Any = {
                    name: it for name, it in facts.items() if it and name in other.draft.ruling.fixed
                }
                if other is not own and earlier:
                    made += _amended(other, earlier)
            return self._record(
                f"Corrected incident {incident.id} ({_listed(facts)})", made + _held_together(members)
            )

    def add(self, article_id: int, sentence_start: int, facts: Facts, revision: int | None = None) -> Change:
        """An incident that the parser missed, with the sentence that tells of it."""
        with self.archive.write():
            desk = open_desk(self.archive, article_id, revision)
            sentence = desk.result.document.sentence_at(sentence_start)
            naming = desk.naming(place) if (place := facts.get("place")) else None
            text = naming and naming.text
            found = Incident(
                secrets.token_hex(6), facts["type"], place, text, None, None, None, (sentence,), (), (), 1.0
            )
            made = _amended(_Report(0, desk, Draft(found, found, added=True)), facts, adds=True)
            return self._record(f"Added an incident ({_listed(facts)})", list(made))

    def merge(self, address: int, other_address: int) -> Change:
        with self.archive.write():
            (one, ours), (other, theirs) = self._open(address), self._open(other_address)
            if one.id == other.id:
                raise InputError("Those are one incident already.")
            if one.hidden != other.hidden:
                hidden = one if one.hidden else other
                raise InputError(f"Incident {hidden.id} is hidden, and would hide the other. Show it first.")
            first, second = sorted((one.id, other.id))
            return self._record(f"Merged incident {second} into {first}", _tied([*ours, *theirs]))

    def split(self, address: int, report_ids: Collection[int]) -> Change:
        """Make these reports an incident of their own."""
        with self.archive.write():
            incident, members = self._open(address)
            leaving = [_among(members, report_id) for report_id in sorted(set(report_ids))]
            staying = [member for member in members if member.id not in report_ids]
            if not (leaving and staying):
                raise InputError("Choose the reports that are of another event: at least one, but not all.")
            count = "a report" if len(leaving) == 1 else f"{len(leaving)} reports"
            return self._record(f"Split {count} from incident {incident.id}", _tied(leaving) + _tied(staying))

    def hide(self, address: int, hidden: bool = True) -> Change:
        with self.archive.write():
            incident, members = self._open(address)
            if incident.hidden == hidden:
                raise InputError(f"Incident {incident.id} is {'hidden already' if hidden else 'not hidden'}.")
            made = [member.correction(hidden=hidden) for member in members]
            return self._record(
                f"Hid incident {incident.id}" if hidden else f"Showed incident {incident.id} again", made
            )

    def dismiss(self, report_id: int) -> Change:
        """Hide one article's report, leaving any others of the incident on the map."""
        with self.archive.write():
            incident, members = self._open(report_id)
            own = _among(members, report_id)
            if len(members) == 1 or incident.hidden:
                return self.hide(report_id)
            made = [own.correction(hidden=True, tie=secrets.token_hex(8))]
            made += _tied([member for member in members if member is not own])
            return self._record(f"Took a report out of incident {incident.id} and hid it", made)

    def _open(self, address: int) -> tuple[IncidentRecord, list[_Report]]:
        desks: dict[int, Desk] = {}
        while True:  # opening a desk may read its article again, and that may regroup the reports
            incident = incidents.find(self.archive, address, "editor")
            if not incident:
                raise GoneError(f"There is no incident {address}.")
            unopened = {source.article.article_id for source in incident.sources} - desks.keys()
            if not unopened:
                break
            desks |= {article_id: open_desk(self.archive, article_id) for article_id in unopened}
        return incident, [
            _Report(source.report_id, desk, desk.drafts[source.position])
            for source in incident.sources
            for desk in [desks[source.article.article_id]]
        ]

    def _record(self, summary: str, made: Made) -> Change:
        return log.record(self.archive, self.author, summary, made)


def _among(members: Sequence[_Report], report_id: int) -> _Report:
    for member in members:
        if member.id == report_id:
            return member
    raise InputError("The incident’s reports changed after you opened it, so nothing was done. Look again.")


def _answerable(members: Sequence[_Report], name: str, wrong: object, right: object) -> list[_Report]:
    """The reports to correct. The others keep saying what their articles say, which their labels need."""

    def says(member: _Report) -> object:
        return getattr(member.draft.incident, name)

    def errs(member: _Report) -> bool:
        if isinstance(wrong, Place):
            return same_place(member.draft.incident.place, wrong)
        return wrong is not None and says(member) == wrong

    if right is None or name in ("killed", "injured"):
        return [member for member in members if says(member) is not None] or [members[0]]
    erring = [it for it in members if name in it.draft.ruling.fixed or errs(it)]
    naming = [it for it in members if isinstance(right, Place) and it.desk.naming(right)]
    return erring + naming[:1] or [members[0]]


def _amended(report: _Report, facts: Facts, adds: bool = False) -> Iterator[tuple[int, Correction]]:
    desk = report.desk
    values: dict[str, Any] = _implied_toll(report.draft, facts.get("type")) | dict(facts)
    if (date := facts.get("date")) and date > dt.datetime.now(JAMAICA).date():
        raise InputError(f"{long_date(date)} has not come yet.")
    if "place" in values:
        place = values.pop("place")
        naming = desk.naming(place) if place else None
        span = naming and Span(naming.start, naming.end)
        values["scene"] = desk.scene(place, span)
        if naming and span and (naming.role != "scene" or naming.toss_up):
            yield desk.id, verdict(desk, span, naming.place, "scene")
    yield report.correction(**values, adds=adds)


def _implied_toll(draft: Draft, kind: IncidentType | None) -> dict[str, int | None]:
    incident, found = draft.incident, draft.found
    cleared = incident.type in NO_TOLL or (incident.type in NOT_FATAL and found.killed)
    if cleared and kind and kind not in (*NO_TOLL, *NOT_FATAL) and (found.killed or kind != "murder"):
        return {"killed": found.killed, "injured": found.injured}  # an earlier change of type took these away
    if kind == "murder" and not incident.killed:
        return {"killed": 1, "injured": incident.injured and incident.injured - 1}
    if kind in NOT_FATAL and incident.killed:
        return {"killed": 0}
    return {"killed": None, "injured": None} if kind in NO_TOLL else {}


def _tied(members: Sequence[_Report]) -> Made:
    tie = secrets.token_hex(8)
    return [member.correction(tie=tie) for member in members]


def _held_together(members: Sequence[_Report]) -> Made:
    """A corrected report may no longer look like the others, and must not drift away from them."""
    tie = next((it.draft.ruling.tie for it in members if it.draft.ruling.tie), secrets.token_hex(8))
    return [it.correction(tie=tie) for it in members if not it.draft.ruling.tie and len(members) > 1]


def _listed(facts: Facts) -> str:
    if not facts:
        raise InputError("Nothing was changed, so there is nothing to save.")
    parts = []
    if "type" in facts:
        parts.append(f"type: {TYPE_NAMES[facts['type']][0]}")
    if "place" in facts:
        parts.append(f"scene: {describe(facts['place'])}")
    if "date" in facts:
        parts.append(f"date: {long_date(facts['date']) if facts['date'] else 'not stated'}")
    for name, toll in facts.items():
        if name in ("killed", "injured"):
            parts.append(f"{name}: {'not stated' if toll is None else toll}")
    return "; ".join(parts)
