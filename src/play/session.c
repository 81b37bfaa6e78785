#include "play/session.h"

#include <string.h>

#include "play/verdict.h"

/* The work on one line. */
struct turn {
    struct session *session;
    struct scope *scope;
    struct report *report;
    const struct rules *rules;
    struct match *match;
    bool is_game;
    /* The line's searches share this, so they owe nothing to earlier lines, and one that a limit
     * cuts short leaves nothing behind. It is null until the first. */
    struct game *game;
    uint32_t position;
};

static void add_to_list(struct turn *turn, const char *member, json_t *item)
{
    json_owned(turn->scope, item);
    json_t *list = json_object_get(turn->report->members, member);
    list = list ? list : report_array(turn->report, member);
    json_push(turn->scope, list, json_incref(item));
}

static void say(struct turn *turn, const char *words)
{
    report_print(turn->report, "%s\n", words);
    if (report_is_json(turn->report))
        add_to_list(turn, "notes", json_string(words));
}

static void refuse(struct turn *turn, const char *why)
{
    turn->report->status = STATUS_INVALID;
    report_string(turn->report, "message", text_of(why));
    char *shown = scope_string(turn->scope, why, strlen(why));
    mask_controls(shown);
    report_print(turn->report, "Not possible: %s.\n", shown);
}

static size_t moves_made(const struct turn *turn)
{
    return turn->match->moves.count;
}

static void cut_listed(struct session *session, size_t count)
{
    session->listed_ends.count = MIN(session->listed_ends.count, count);
    buffer_truncate(&session->listed,
                    session->listed_ends.count ? ARRAY_LAST(session->listed_ends) : 0);
}

static void go_to(struct turn *turn, size_t made)
{
    match_go_to(turn->match, made);
    cut_listed(turn->session, made);
}

static bool is_person_at(const struct turn *turn, size_t made)
{
    return !turn->is_game || turn->session->is_person[match_player_at(turn->match, made) - 1];
}

static bool is_over(const struct turn *turn)
{
    return match_standing(turn->match).winner != 0;
}

static struct verdict search(struct turn *turn)
{
    if (!turn->game)
        turn->game = match_game(turn->scope, &turn->session->request, turn->match, &turn->position);
    struct verdict verdict = verdict_on(turn->scope, turn->game, turn->position);
    struct session *session = turn->session;
    if (session->loser_adviser && verdict.mover != verdict.winner)
        verdict_follow(&verdict, session->loser_adviser(&session->request, verdict.winner),
                       turn->game, turn->position, turn->match->moves);
    return verdict;
}

static const char *describe_move(const struct turn *turn, struct text move)
{
    struct buffer out = {.scope = turn->scope};
    turn->game->methods->write_move(turn->game, turn->position, move, &out);
    buffer_add_string(&out, " at ");
    turn->game->methods->write_turn(turn->game, turn->position, &out);
    return buffer_string(&out);
}

static void move_for_player(struct turn *turn)
{
    struct verdict verdict = search(turn);
    struct text move = buffer_text(&verdict.move);
    const char *words = describe_move(turn, move);
    if (report_is_json(turn->report)) {
        struct buffer place = {.scope = turn->scope};
        turn->game->methods->write_turn(turn->game, turn->position, &place);
        add_to_list(turn, "replies",
                    json_pack("{s:i,s:s,s:o}", "player", verdict.mover, "turn",
                              buffer_string(&place), "move", move_json(turn->rules, move)));
    }
    if (match_move(turn->match, move, false))
        scope_fault(turn->scope, "the solver's move is illegal");
    turn->position = turn->game->methods->play(turn->game, turn->position, move);
    say(turn, scope_print(turn->scope, "The computer, as %s, plays %s.",
                          player_name(turn->scope, turn->rules, verdict.mover), words));
}

/* ---- The words that are not moves. Each returns whether the position is to be shown. ---- */

/* Against the computer, its replies go too. */
static bool undo(struct turn *turn)
{
    size_t made = moves_made(turn);
    while (made > 0 && !is_person_at(turn, made - 1))
        made--;
    if (made == 0) {
        refuse(turn, "there is no move of yours to undo");
        return false;
    }
    go_to(turn, made - 1);
    return true;
}

static bool redo(struct turn *turn)
{
    if (turn->match->undone.count == 0) {
        refuse(turn, "there is no move to redo");
        return false;
    }
    do
        go_to(turn, moves_made(turn) + 1);
    while (turn->match->undone.count && !is_person_at(turn, moves_made(turn)));
    return true;
}

static bool restart(struct turn *turn)
{
    go_to(turn, 0);
    return true;
}

static bool show(struct turn *turn)
{
    (void)turn;
    return true;
}

/* Runs one of the type's commands, and passes on what it says. */
static void consult(struct turn *turn, enum command command, const struct attachment *attachment)
{
    struct report *report = turn->report;
    struct report inner = {turn->scope, .headline.scope = turn->scope, .body.scope = turn->scope};
    struct request request = turn->session->request;
    if (report_is_json(report))
        inner.members = json_put(turn->scope, report->members,
                                 command == COMMAND_HINT ? "hint" : "answer", json_object());
    request.report = &inner;
    request.attachment = attachment;
    request.type->commands[command](&request);
    report_flag(&inner, "solvable", inner.status == STATUS_SOLVED);
    struct text headline = buffer_text(&inner.headline);
    const char *opening = inner.status != STATUS_SOLVED ? "No solution"
                          : command == COMMAND_HINT     ? "Hint"
                                                        : "Solved";
    report_print(report, "%s%.*s\n", opening, (int)text_size(headline), headline.start);
    if (!report_is_json(report))
        buffer_add(&report->body, buffer_text(&inner.body));
}

static bool hint(struct turn *turn)
{
    if (!turn->is_game) {
        consult(turn, COMMAND_HINT, match_position(turn->scope, turn->match));
    } else if (is_over(turn)) {
        refuse(turn, "the game is over");
    } else {
        struct verdict verdict = search(turn);
        struct text move = buffer_text(&verdict.move);
        if (report_is_json(turn->report))
            json_put(turn->scope, turn->report->members, "hint",
                     json_pack("{s:i,s:o}", "winner", verdict.winner, "move",
                               move_json(turn->rules, move)));
        report_print(turn->report,
                     verdict.winner == verdict.mover
                         ? "Hint: %s wins.\n"
                         : "Hint: every move loses to perfect play; %s is legal.\n",
                     describe_move(turn, move));
    }
    return false;
}

static bool solve(struct turn *turn)
{
    if (!turn->is_game)
        consult(turn, COMMAND_SOLVE, NULL);
    else if (is_over(turn))
        refuse(turn, "the game is over");
    else
        move_for_player(turn);
    return turn->is_game && turn->report->status != STATUS_INVALID;
}

static bool help(struct turn *turn)
{
    say(turn, scope_print(turn->scope,
                          "%s"
                          "  undo, redo         take back a move, or make it again\n"
                          "  hint               what to do next\n"
                          "  solve              %s\n"
                          "  show, restart      draw the position, or go back to the start\n"
                          "  save FILE, quit    to resume, play that file",
                          turn->rules->move_help,
                          turn->is_game ? "let the computer make this move" : "show a solution"));
    return false;
}

static const struct {
    const char *word;
    bool (*act)(struct turn *turn);
} WORDS[] = {
    {"undo", undo}, {"redo", redo}, {"restart", restart}, {"show", show},
    {"", show},     {"hint", hint}, {"solve", solve},     {"help", help},
};

static bool take_line(struct turn *turn, struct text line)
{
    bool was_over = turn->is_game && is_over(turn);
    line = text_trim(line);
    /* An empty line is a move where writing nothing is one. */
    if (turn->is_game && !was_over && text_is_empty(line) && !match_move(turn->match, line, true))
        return true;
    for (size_t i = 0; i < COUNT_OF(WORDS); i++)
        if (text_is_name(line, WORDS[i].word))
            return WORDS[i].act(turn);
    const char *fault =
        was_over ? "the game is over; undo, restart or quit" : match_move(turn->match, line, true);
    if (fault)
        refuse(turn, fault);
    return !fault;
}

void session_take(struct session *session, struct scope *scope, struct report *report,
                  const struct text *line)
{
    struct match *match = &session->match;
    struct turn turn = {session, scope, report, match->rules, match, is_game(match->type)};
    session->request.scope = scope;
    session->request.report = report;
    report->status = STATUS_SOLVED;
    match_refresh(match);
    if (!line)
        report_print(report, "Type a move, or help.\n");
    bool shows = !line || take_line(&turn, *line);
    while (shows && !is_person_at(&turn, match->moves.count) && !is_over(&turn))
        move_for_player(&turn);
    if (shows || report_is_json(report))
        session->show(session->user, &session->request, match);
}

static void choose_sides(struct session *session)
{
    struct match *match = &session->match;
    const struct request *request = &session->request;
    const char *side = request->options->as;
    if (!match->rules->open_game) {
        if (side)
            PUZZLE_FAIL(request->reading, "--as is for games, and this is a puzzle for one");
        return;
    }
    if (!side) {
        session->is_person[match_player_at(match, match->moves.count) - 1] = true;
        return;
    }
    bool known = text_is_name(text_of(side), "neither");
    for (int i = 0; i < 2; i++) {
        session->is_person[i] = strcmp(side, i ? "2" : "1") == 0 ||
                                text_is_name(text_of(side), "both") ||
                                text_is_name(text_of(side), match->rules->players[i]);
        known |= session->is_person[i];
    }
    if (!known)
        PUZZLE_FAIL(request->reading, "--as takes 1 or %s, 2 or %s, both, or neither; not \"%s\"",
                    match->rules->players[0], match->rules->players[1], side);
}

struct session *session_new(struct scope *scope, const struct request *request)
{
    struct session *session = NEW(scope, struct session, 1);
    *session =
        (struct session){scope, *request, match_resume(scope, request), .listed.scope = scope};
    choose_sides(session);
    return session;
}

struct text session_moves_json(struct session *session, struct scope *scope)
{
    const struct match *match = &session->match;
    struct scope *scratch = scope_open(scope);
    for (size_t i = session->listed_ends.count; i < match->moves.count; i++) {
        struct buffer item = {.scope = scratch};
        buffer_add_string(&item, i ? "," : "");
        json_write(&item, json_owned(scratch, move_json(match->rules, match->moves.items[i])));
        buffer_escape_controls(&item);
        ARRAY_RESERVE(session->scope, session->listed_ends, i + 1);
        buffer_add(&session->listed, buffer_text(&item));
        ARRAY_PUSH(session->scope, session->listed_ends, session->listed.bytes.count);
        scope_clear(scratch);
    }
    scope_close(scratch);
    return buffer_text(&session->listed);
}

void session_settle(struct session *session, bool keeps)
{
    if (keeps) {
        match_keep(&session->match);
    } else {
        match_revert(&session->match);
        cut_listed(session, 0);
    }
}
