/* Playing by hand: the moves so far, undo and redo, hints, and the computer's replies. */
#ifndef PLAY_SESSION_H
#define PLAY_SESSION_H

#include "play/adviser.h"
#include "play/match.h"

struct session {
    struct scope *scope;
    struct request request; /* its scope and report are those of the line in hand */
    struct match match;
    /* Adds the position to the request's report. */
    void (*show)(void *user, const struct request *request, struct match *match);
    void *user;
    /* If not null: who chooses the moves of a side that has lost anyway. It may give null. */
    struct adviser *(*loser_adviser)(const struct request *request, int winner);
    /* The first moves in JSON with commas between, and where each ends. */
    struct buffer listed;
    ARRAY(size_t) listed_ends;
    bool is_person[2]; /* for each player; the computer plays the rest */
};

/* Resumes after the file's moves. */
struct session *session_new(struct scope *scope, const struct request *request);

/* Takes a move or a word such as "undo", or null at the start; lets the computer reply; and reports
 * the position. The status is "invalid" for a line that changed nothing because it was wrong. After
 * a limit the session is still sound. */
void session_take(struct session *session, struct scope *scope, struct report *report,
                  const struct text *line);

/* The items of a JSON array of the moves so far, with their control characters escaped. */
struct text session_moves_json(struct session *session, struct scope *scope);

/* After each line: keeps what it did, or takes that back. It cannot fail. */
void session_settle(struct session *session, bool keeps);

#endif
