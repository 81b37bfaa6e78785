/* Playing by hand: the moves so far, undo and redo, hints, and the computer's replies. */
#ifndef PLAY_SESSION_H
#define PLAY_SESSION_H

#include "play/match.h"

struct session {
    struct scope *scope;
    struct request request; /* its scope and report are those of the line in hand */
    text_array moves;       /* those made, and then those that were undone */
    size_t made;
    /* Adds to the request's report whatever else there is to say of a position. */
    void (*annotate)(void *user, const struct request *request, const struct match *match);
    void *user;
    bool is_person[2]; /* for each player; the computer plays the rest */
};

/* Resumes after the file's moves. */
struct session *session_new(struct scope *scope, const struct request *request);

/* Takes a move or a word such as "undo", or null at the start; lets the computer reply; and reports
 * the position. The status is "invalid" for a line that changed nothing because it was wrong. After
 * a limit the session is still sound. */
void session_take(struct session *session, struct scope *scope, struct report *report,
                  const struct text *line);

/* Makes the labels list the moves so far, so that writing the puzzle saves the game. */
void session_label(const struct session *session, struct scope *scope, struct labels *labels);

/* The game as it stands, in `scope`, and a way back to it that cannot fail. */
struct session session_snapshot(const struct session *session, struct scope *scope);
void session_restore(struct session *session, const struct session *snapshot);

#endif
