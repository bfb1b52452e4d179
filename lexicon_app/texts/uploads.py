"""Files on their way through the preview. Each keeps its own choices, and goes in as it was last shown."""

from collections.abc import Sequence

from django.core.cache import cache
from django.db import transaction

from induction.spacing import SPACINGS
from lexicon_app.errors import UserError
from lexicon_app.formats.documents import LANGUAGE, MENUS, ROLES, Document, Mapping
from lexicon_app.formats.texts import PROPOSED
from lexicon_app.models import Project, Upload
from lexicon_app.storage import files
from lexicon_app.texts import imports, previews
from lexicon_app.texts.plans import Incoming

PLAIN_TEXT = "Plain text"
_KEPT = 1800  # seconds for which a parsed file stays in memory


def hold_upload(project: Project, name: str, data: bytes) -> Upload:
    """A file that cannot be read is not stored."""
    document = imports.read_file(project, name, data)
    imports.check_size(name, len(document.records))
    file = files.store(data)
    upload = project.uploads.get_or_create(name=name, file=file, defaults={"format": document.format})[0]
    cache.set(_key(upload), (_request(upload, PROPOSED, None), document), _KEPT)
    return upload


def possible_partners(upload: Upload) -> list[Upload]:
    """The waiting files that could hold a translation for each of its lines."""
    others = upload.project.uploads.exclude(pk=upload.pk).filter(format=PLAIN_TEXT)
    return list(others) if upload.format == PLAIN_TEXT else []


def partner_of(upload: Upload) -> Upload | None:
    wanted = upload.chosen.get("partner")
    return next((other for other in possible_partners(upload) if other.file.name == wanted), None)


def show_upload(upload: Upload) -> previews.Preview:
    document = _read(upload, _chosen(upload))
    shown = previews.preview(upload.project, _incoming(upload, document), document)
    if upload.shown != document.mapping._asdict():
        upload.shown = document.mapping._asdict()
        Upload.objects.filter(pk=upload.pk).update(shown=upload.shown)
    return shown


def choose(upload: Upload, menus: dict[str, str]) -> None:
    """The page sends every menu. One that was left alone is no choice. A choice that fails is not kept."""
    document = _as_shown(upload)
    shown = previews.preview(upload.project, _incoming(upload, document), document).menus
    changed = {name: menus[name] for name in shown if menus.get(name, shown[name]) != shown[name]}
    if "partner" in menus:
        partners = {str(other.pk): str(other.file.name) for other in possible_partners(upload)}
        if (partner := partners.get(menus["partner"], "")) != upload.chosen.get("partner", ""):
            changed["partner"] = partner
    if not changed:
        return
    renamed = bool(changed.keys() & {"encoding", "partner"})  # the tiers' own names may read differently now
    taken = {changed.get(role) for role in ROLES} - {""}
    upload.chosen = {
        name: value
        for name, value in upload.chosen.items()
        if not ((name in ROLES and (renamed or value in taken)) or (name.startswith(LANGUAGE) and renamed))
    } | changed
    if changed.keys() - {"spacing", "replace"}:
        document = _read(upload, _chosen(upload))
    upload.shown = document.mapping._asdict()
    Upload.objects.filter(pk=upload.pk).update(chosen=upload.chosen, shown=upload.shown)


def accept_upload(upload: Upload, confirmed: str = "") -> imports.Imported:
    """`confirmed` is the fingerprint of the preview that was agreed to."""
    document, partner = _as_shown(upload), partner_of(upload)
    second = str(partner.file.name) if partner else ""
    incoming = _incoming(upload, document)
    imported = imports.import_document(upload.project, incoming, document, _chosen(upload), second, confirmed)
    discard_uploads([upload, partner] if partner else [upload])
    return imported


def accept_unasked(upload: Upload, model: Upload, agreed: list[str]) -> imports.Imported:
    """The spacing, languages and `agreed` doubts of the `model` go for a file that was never shown.

    Its tiers have become the project's habit by now.
    """
    if not upload.shown:
        shared = {"spacing", *_as_shown(upload).mapping.menus} - {*MENUS}
        upload.chosen |= {name: value for name, value in model.chosen.items() if name in shared}
    document = _as_shown(upload)
    if set(document.doubts) - set(agreed) and not upload.shown:
        raise UserError(f"{upload.name} is still waiting, since there is something to check.")
    changes = previews.preview(upload.project, _incoming(upload, document), document).changes
    if changes.updated or changes.removed:
        raise UserError(f"{upload.name} would change a text that you have, so check it first.")
    return accept_upload(upload)


def discard_uploads(uploads: Sequence[Upload]) -> None:
    cache.delete_many(map(_key, uploads))
    Upload.objects.filter(pk__in=[upload.pk for upload in uploads]).delete()
    transaction.on_commit(lambda: files.release(upload.file.name for upload in uploads))


def _chosen(upload: Upload) -> Mapping:
    return Mapping.from_menus(upload.chosen)


def _as_shown(upload: Upload) -> Document:
    """The names in a pair of files are the files' own, and change when one of them is discarded."""
    pinned = upload.shown and upload.format != PLAIN_TEXT
    return _read(upload, Mapping(**upload.shown) if pinned else _chosen(upload))


def _incoming(upload: Upload, document: Document) -> Incoming:
    spacing = upload.chosen.get("spacing")
    return Incoming(
        upload.name,
        document.records,
        document.format,
        str(upload.file.name),
        spacing if spacing in SPACINGS else None,
        {"yes": True, "no": False}.get(upload.chosen.get("replace", "")),
        previewed=True,
        rechosen=any(name in ROLES or name.startswith(LANGUAGE) for name in upload.chosen),
        data=files.load(upload.file.name),
    )


def _read(upload: Upload, mapping: Mapping) -> Document:
    """The file is parsed again only if something that bears on the result has changed."""
    partner = partner_of(upload)
    request = _request(upload, mapping, partner)
    asked, document = cache.get(_key(upload), (None, None))
    if asked != request and not (document and document.mapping == mapping):
        translations = (partner.name, files.load(partner.file.name)) if partner else None
        data = files.load(upload.file.name)
        document = imports.read_file(upload.project, upload.name, data, mapping, translations)
        cache.set(_key(upload), (request, document), _KEPT)
    return document


def _request(upload: Upload, mapping: Mapping, partner: Upload | None) -> tuple[object, ...]:
    return (
        mapping,
        partner and partner.pk,
        imports.preferences(upload.project, upload.name, str(upload.file.name)),
    )


def _key(upload: Upload) -> str:
    return f"upload:{upload.pk}:{upload.file.name}"
