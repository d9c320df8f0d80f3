"""What each role gets from each route. It is written from the rules in the manuals, and a new route must be added."""

import json
from typing import NamedTuple

from tests.support.courses import HOMEWORK, SECRET
from tests.support.site import RIGHT

ROLES = ("visitor", "guest", "outsider", "student", "assistant", "rival", "instructor", "admin")
OK = "ok"  # any status below 400
IDLE = "idle"  # the same, but it must change nothing

# fmt: off
# The outsider is a learner in no course. The rival is another course's instructor.
#                        visitor guest outsider student assistant rival instructor admin
ANYONE =                 (OK,    OK,   OK,      OK,     OK,       OK,   OK,        OK)
KNOWN =                  (401,   OK,   OK,      OK,     OK,       OK,   OK,        OK)
ACCOUNTS =               (401,   401,  OK,      OK,     OK,       OK,   OK,        OK)
TEACHERS =               (401,   401,  403,     403,    403,      OK,   OK,        OK)
AUTHOR =                 (401,   401,  403,     403,    403,      403,  OK,        OK)
ADMINS =                 (401,   401,  403,     403,    403,      403,  403,       OK)
SCRAPERS =               (401,   401,  401,     401,    401,      401,  401,       OK)
# To anyone outside a course, it does not exist.
MEMBERS =                (401,   401,  404,     OK,     OK,       404,  OK,        OK)
STAFF =                  (401,   401,  404,     403,    OK,       404,  OK,        OK)
INSTRUCTORS =            (401,   401,  404,     403,    403,      404,  OK,        OK)
UPLOADERS =              (401,   401,  403,     403,    403,      404,  OK,        OK)
HIDDEN_FROM_STUDENTS =   (401,   401,  404,     404,    OK,       404,  OK,        OK)
# Another course's problem, submission or student, asked for through this one.
NO_STAFF =               (401,   401,  404,     403,    404,      404,  404,       404)
NO_INSTRUCTOR =          (401,   401,  404,     403,    403,      404,  404,       404)
NO_MEMBER =              (401,   401,  404,     404,    404,      404,  404,       404)
# Nor do its private problems exist.
ASSIGNED =               (404,   404,  404,     OK,     OK,       404,  OK,        OK)
SOLUTION =               (404,   404,  404,     403,    OK,       404,  OK,        OK)
UNOPENED =               (404,   404,  404,     404,    OK,       404,  OK,        OK)
OWN_WORK =               (401,   404,  404,     OK,     OK,       404,  OK,        OK)
CLASSMATES_WORK =        (401,   404,  404,     404,    OK,       404,  OK,        OK)
OWN_PRACTICE =           (401,   404,  404,     OK,     404,      404,  404,       OK)
# The token and the session in the address are the student's.
OWN_TOKEN =              (401,   401,  404,     OK,     404,      404,  404,       404)
OWN_SESSION =            (401,   401,  IDLE,    OK,     IDLE,     IDLE, IDLE,      IDLE)
# No deletion may take a grade, or a course's last instructor, with it.
LEAVERS =                (401,   OK,   OK,      409,    OK,       409,  409,       OK)
TAUGHT_COURSE =          (401,   401,  404,     403,    403,      404,  409,       409)
EMPTY_COURSE =           (401,   401,  404,     404,    404,      OK,   404,       OK)
# A link to a place on the roster. It replaces a place from the join code, and no other.
CLAIMANTS =              (401,   401,  OK,      OK,     409,      OK,   409,       409)
# fmt: on

# Whatever the route and its status, each of these words may reach only those roles.
_STAFF = {"assistant", "instructor", "admin"}
WHO_MAY_READ = {
    "the model answer": _STAFF,
    "70707": _STAFF,  # a hidden input
    "Multiply.": _STAFF,  # a hint that the assignment withholds
    "squared": _STAFF,  # a named mistake, likewise
    "Unopened title": _STAFF,
    "classmate@example.org": _STAFF,
    "the classmate wrote this": _STAFF,
    "Extended for illness": _STAFF,
    "Secret doubling": _STAFF | {"student"},
    "Homework 1": _STAFF | {"student"},
    "the student wrote this": _STAFF | {"student"},
    "private practice": {"student", "admin"},
    "Rival title": {"rival", "admin"},
    "$argon2": set(),
}

PASSWORD = "correct horse battery staple"


class Try(NamedTuple):
    expected: tuple
    names: dict  # for the address. A value in braces is looked up in the world
    request: dict


def on(expected, **keys):
    request = {key: keys.pop(key) for key in ("json", "data", "files", "content", "params") if key in keys}
    return Try(expected, keys, request)


def each_problem(assigned=ASSIGNED, **request):
    return [
        on(ANYONE, slug="public", **request),
        on(assigned, slug="secret", **request),
        on(UNOPENED, slug="unopened", **request),
    ]


def each_assignment(expected):
    return [on(expected), on(HIDDEN_FROM_STUDENTS, assignment="later")]


def each_student():
    return [*each_assignment(MEMBERS), on(STAFF, user_id="{classmate}"), on(NO_STAFF, user_id="{outsider}")]


def ours_only(expected, **request):
    """With another course's problem too."""
    return [on(expected, **request), on(NO_STAFF if expected is STAFF else NO_INSTRUCTOR, problem="rivals", **request)]


def students_only(**request):
    return [on(STAFF, **request), on(NO_STAFF, user_id="{outsider}", **request)]


def authors_only(**request):
    """The course's problem, and one from a file."""
    return [on(AUTHOR, slug="secret", **request), on(ADMINS, slug="public", **request)]


API, COURSE = "/api/v1", "/courses/{course}"
ASSIGNMENT = f"{COURSE}/assignments/{{assignment}}"
WORK, REGRADE = f"{ASSIGNMENT}/students/{{user_id}}", f"{COURSE}/problems/{{problem}}/regrade"
PROBLEM, LESSON = f"{API}/problems/{{slug}}", f"{API}/lessons/{{slug}}"

CODE = {"code": RIGHT}
ROSTER = "Name,Email\nStudent 9,s9@example.org\n"
NEW_COURSE = {"slug": "new", "title": "New", "timezone": "Europe/Paris"}
OVERRIDE = {"points": 5, "reason": "Agreed"}
GROUP = {"behaviour": "{behaviour}", "says": "Keep the sign."}
PRACTICE = json.dumps(HOMEWORK | {"title": "More", "kind": "practice", "items": ["public"]})

REST = {
    "GET /api/openapi.json": ANYONE,
    "HEAD /api/openapi.json": ANYONE,
    "GET /api/docs": ANYONE,
    "GET /healthz": ANYONE,
    "HEAD /healthz": ANYONE,
    "GET /metrics": SCRAPERS,
    f"GET {API}/admin/status": ADMINS,
    f"GET {API}/admin/users": ADMINS,
    f"POST {API}/admin/users": on(ADMINS, json={"name": "new"}),
    f"PATCH {API}/admin/users/{{id}}": on(ADMINS, id="{student}", json={"role": "admin"}),
    f"POST {API}/admin/users/{{id}}/password-link": on(ADMINS, id="{student}"),
    f"GET {API}/me": KNOWN,
    f"PATCH {API}/me": on(ACCOUNTS, json={"display_name": "New"}),
    f"DELETE {API}/me": on(LEAVERS, json={"password": PASSWORD}),
    f"GET {API}/me/export": KNOWN,
    f"GET {API}/me/profile": KNOWN,
    f"GET {API}/me/next": ANYONE,
    f"GET {API}/tokens": ACCOUNTS,
    f"POST {API}/tokens": on(ACCOUNTS, json={"label": "New"}),
    f"DELETE {API}/tokens/{{id}}": on(OWN_TOKEN, id="{token_id}"),
    f"POST {API}/password-resets": on(ANYONE, json={"email": "classmate@example.org"}),
    f"GET {API}/tracks": ANYONE,
    f"GET {API}/leaderboard": ANYONE,
    f"GET {API}/problems": ANYONE,
    f"GET {PROBLEM}": each_problem(),
    f"GET {PROBLEM}/draft": each_problem(),
    f"PUT {PROBLEM}/draft": each_problem(json=CODE | {"revision": 0}),
    f"POST {PROBLEM}/runs": each_problem(json=CODE),
    f"POST {PROBLEM}/submissions": each_problem(json=CODE),
    f"GET {PROBLEM}/hints": each_problem(),
    f"POST {PROBLEM}/hints": each_problem(SOLUTION),
    f"GET {PROBLEM}/solutions": each_problem(),
    f"POST {PROBLEM}/solutions": each_problem(SOLUTION),
    f"PUT {PROBLEM}": [
        on(AUTHOR, slug="secret", content=SECRET),
        on(UPLOADERS, slug="new", content=SECRET, params={"course": "ml"}),
    ],
    f"DELETE {PROBLEM}": authors_only(),
    f"GET {PROBLEM}/source": authors_only(),
    f"POST {PROBLEM}/publish": authors_only(),
    f"GET {API}/submissions": ANYONE,
    f"GET {API}/submissions/{{id}}": [
        on(OWN_WORK),
        on(CLASSMATES_WORK, id="{classmates_work}"),
        on(OWN_PRACTICE, id="{practice}"),
    ],
    f"GET {API}/studio/schema.json": ANYONE,
    f"GET {API}/studio/problems": TEACHERS,
    f"POST {API}/studio/problems/{{slug}}/preview": on(TEACHERS, slug="secret", content="title: New"),
    f"POST {API}/studio/problems/{{slug}}/check": on(TEACHERS, slug="secret", content="title: New"),
    f"GET {API}/lessons": ANYONE,
    f"GET {LESSON}": ANYONE,
    f"GET {LESSON}/widgets/{{number}}": on(ANYONE, slug="support-vector-machines", number=2),
    f"PUT {LESSON}/place": on(ANYONE, json={"section": 1}),
    f"PUT {LESSON}/rating": on(ANYONE, json={"stars": 5}),
    f"PUT {LESSON}/missions/{{block}}": on(ANYONE, block="watch"),
    f"POST {LESSON}/questions/{{block}}/answers": on(ANYONE, block="larger", json={"choice": 0}),
    f"POST {LESSON}/cells/{{block}}/runs": on(ANYONE, block="count", json=CODE),
    f"POST {LESSON}/bosses/{{block}}/answers": on(ANYONE, block="gnome", json={"question": 0, "choice": 0}),
    f"POST {LESSON}/bosses/{{block}}/retries": on(ANYONE, block="gnome"),
    f"GET {API}/courses": ACCOUNTS,
    f"POST {API}/courses": on(TEACHERS, json=NEW_COURSE),
    f"POST {API}/courses/join": on(ACCOUNTS, json={"code": "{join_code}"}),
    f"POST {API}/courses/claim": on(CLAIMANTS, json={"secret": "{place}"}),
    f"DELETE {API}{COURSE}": [on(TAUGHT_COURSE), on(EMPTY_COURSE, course="other")],
    f"POST {API}{COURSE}/roster/confirm": on(INSTRUCTORS, json={"user_ids": ["{waiting}"]}),
    f"GET {API}{COURSE}": MEMBERS,
    f"PATCH {API}{COURSE}": on(INSTRUCTORS, json={"title": "New"}),
    f"POST {API}{COURSE}/join-code": INSTRUCTORS,
    f"DELETE {API}{COURSE}/join-code": INSTRUCTORS,
    f"GET {API}{COURSE}/staff": STAFF,
    f"POST {API}{COURSE}/members": on(INSTRUCTORS, json={"name": "student", "role": "assistant"}),
    f"DELETE {API}{COURSE}/members/{{user_id}}": INSTRUCTORS,
    f"GET {API}{COURSE}/roster": STAFF,
    f"POST {API}{COURSE}/roster": on(INSTRUCTORS, content=ROSTER),
    f"POST {API}{COURSE}/roster/links.csv": INSTRUCTORS,
    f"POST {API}{COURSE}/roster/mail": INSTRUCTORS,
    f"GET {API}{COURSE}/problems": STAFF,
    f"GET {API}{COURSE}/audit": STAFF,
    f"GET {API}{COURSE}/gradebook": MEMBERS,
    f"GET {API}{COURSE}/gradebook.csv": STAFF,
    f"GET {API}{COURSE}/assignments": MEMBERS,
    f"GET {API}{ASSIGNMENT}": each_assignment(MEMBERS),
    f"PUT {API}{ASSIGNMENT}": on(INSTRUCTORS, json=HOMEWORK),
    f"DELETE {API}{ASSIGNMENT}": INSTRUCTORS,
    f"GET {API}{ASSIGNMENT}/source": STAFF,
    f"GET {API}{WORK}": each_student(),
    f"PUT {API}{WORK}/extension": students_only(json={"due": "2027-03-20"}),
    f"DELETE {API}{WORK}/extension": on(STAFF, user_id="{classmate}"),
    f"PUT {API}{WORK}/override": students_only(json=OVERRIDE),
    f"DELETE {API}{WORK}/override": on(STAFF, user_id="{classmate}"),
    f"GET {API}{COURSE}/insight": STAFF,
    f"GET {API}{COURSE}/insight/{{problem}}": ours_only(STAFF),
    f"POST {API}{COURSE}/insight/{{problem}}/mistakes": ours_only(INSTRUCTORS, json=GROUP),
    f"GET {API}{REGRADE}": ours_only(STAFF),
    f"POST {API}{REGRADE}": ours_only(INSTRUCTORS),
    f"DELETE {API}{REGRADE}": ours_only(INSTRUCTORS),
    f"POST {API}{REGRADE}/apply": ours_only(INSTRUCTORS, json={}),
}

PAGES = {
    "GET /static": ANYONE,
    "GET /": ANYONE,
    "GET /problems": ANYONE,
    "GET /problems/{slug}": each_problem(),
    "GET /problems/{slug}/solution-panel": each_problem(),
    "GET /lessons": ANYONE,
    "GET /lessons/{slug}": ANYONE,
    "GET /lessons/{slug}/{name:path}": ANYONE,
    "HEAD /lessons/{slug}/{name:path}": ANYONE,
    "GET /leaderboard": ANYONE,
    "GET /profile": KNOWN,
    "GET /login": ANYONE,
    "POST /login": on(ANYONE, data={"name": "outsider", "password": PASSWORD}),
    "GET /signup": ANYONE,
    "POST /signup": on(ANYONE, data={"name": "new", "password": PASSWORD}),
    "POST /logout": ANYONE,
    "GET /forgot": ANYONE,
    "POST /forgot": on(ANYONE, data={"email": "s1@example.org"}),
    "GET /set-password/{secret}": ANYONE,
    "POST /set-password/{secret}": on(ANYONE, data={"password": PASSWORD}),
    "GET /settings": KNOWN,
    "GET /settings/data": KNOWN,
    "POST /settings/delete": on(LEAVERS, data={"password": PASSWORD}),
    "GET /settings/profile": ACCOUNTS,
    "POST /settings/profile": on(ACCOUNTS, data={"display_name": "New", "timezone": "UTC"}),
    "GET /settings/security": ACCOUNTS,
    "POST /settings/password": on(ACCOUNTS, data={"current": PASSWORD, "password": f"{PASSWORD}!"}),
    "POST /settings/sessions/{session_id}/revoke": OWN_SESSION,
    "GET /settings/tokens": ACCOUNTS,
    "POST /settings/tokens": on(ACCOUNTS, data={"label": "New"}),
    "POST /settings/tokens/{token_id}/revoke": OWN_TOKEN,
    "GET /admin": ADMINS,
    "GET /admin/users": ADMINS,
    "GET /admin/users/new": ADMINS,
    "POST /admin/users/new": on(ADMINS, data={"name": "new", "role": "admin"}),
    "GET /admin/users/{user_id}": ADMINS,
    "POST /admin/users/{user_id}": on(ADMINS, data={"role": "admin"}),
    "POST /admin/users/{user_id}/password-link": ADMINS,
    "GET /studio": TEACHERS,
    "GET /studio/new": TEACHERS,
    "GET /studio/problems/{slug}": authors_only(),
    "POST /studio/problems/{slug}/publish": authors_only(),
    "POST /studio/problems/{slug}/unpublish": authors_only(),
    "GET /courses": ANYONE,
    "POST /courses": on(TEACHERS, data=NEW_COURSE),
    "POST /courses/join": on(ACCOUNTS, data={"code": "{join_code}"}),
    "GET /claim/{secret}": on(ANYONE, secret="{place}"),
    "POST /claim/{secret}": on(CLAIMANTS, secret="{place}"),
    f"POST {COURSE}/settings/delete": [on(TAUGHT_COURSE), on(EMPTY_COURSE, course="other")],
    f"POST {COURSE}/roster/confirm": on(INSTRUCTORS, data={"user_id": "{waiting}"}),
    f"GET {COURSE}": MEMBERS,
    f"GET {COURSE}/problems": STAFF,
    f"POST {COURSE}/problems": on(UPLOADERS, files={"files": ("new.yaml", SECRET)}),
    f"GET {COURSE}/audit": STAFF,
    f"GET {COURSE}/settings": INSTRUCTORS,
    f"POST {COURSE}/settings": on(INSTRUCTORS, data={"title": "New", "timezone": "UTC"}),
    f"POST {COURSE}/settings/join-code": on(INSTRUCTORS, data={"allowed": "true"}),
    f"POST {COURSE}/settings/members": on(INSTRUCTORS, data={"name": "student", "role": "assistant"}),
    f"POST {COURSE}/settings/remove": on(INSTRUCTORS, data={"user_id": "{assistant}"}),
    f"GET {COURSE}/roster": STAFF,
    f"POST {COURSE}/roster": on(INSTRUCTORS, files={"file": ("a.csv", ROSTER)}, data={"apply": "true"}),
    f"POST {COURSE}/roster/mail": INSTRUCTORS,
    f"POST {COURSE}/roster/remove": on(INSTRUCTORS, data={"user_id": "{classmate}"}),
    f"GET {COURSE}/gradebook": STAFF,
    f"GET {COURSE}/new-assignment": INSTRUCTORS,
    f"POST {COURSE}/new-assignment": on(INSTRUCTORS, data={"slug": "more", "source": PRACTICE}),
    f"GET {ASSIGNMENT}": each_assignment(MEMBERS),
    f"GET {ASSIGNMENT}/edit": INSTRUCTORS,
    f"POST {ASSIGNMENT}/edit": on(INSTRUCTORS, data={"source": json.dumps(HOMEWORK)}),
    f"POST {ASSIGNMENT}/delete": INSTRUCTORS,
    f"GET {WORK}": each_student(),
    f"POST {WORK}/override": students_only(data=OVERRIDE),
    f"POST {WORK}/override/remove": on(STAFF, user_id="{classmate}"),
    f"POST {WORK}/extension": students_only(data={"due": "2027-03-20"}),
    f"POST {WORK}/extension/remove": on(STAFF, user_id="{classmate}"),
    f"GET {COURSE}/submissions/{{id}}": [
        on(MEMBERS),
        on(HIDDEN_FROM_STUDENTS, id="{classmates_work}"),
        on(NO_MEMBER, id="{rivals_work}"),
    ],
    f"GET {COURSE}/insight": STAFF,
    f"GET {COURSE}/insight/{{problem}}": ours_only(STAFF),
    f"POST {COURSE}/insight/{{problem}}": ours_only(INSTRUCTORS, data=GROUP),
    f"GET {REGRADE}": ours_only(STAFF),
    f"POST {REGRADE}": ours_only(INSTRUCTORS),
    f"POST {REGRADE}/apply": ours_only(INSTRUCTORS),
    f"POST {REGRADE}/discard": ours_only(INSTRUCTORS),
}

EXPECTED = {
    route: entry if isinstance(entry, list) else [entry if isinstance(entry, Try) else on(entry)]
    for route, entry in (REST | PAGES).items()
}
