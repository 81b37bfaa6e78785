/* Nothing is kept from one line to the next but the list of moves, and each line plays them again.
 * So undo needs no code of its own in any type, and a search that a limit cuts short leaves nothing
 * behind. */
#include "play/session.h"

#include <string.h>

#include "play/verdict.h"

/* The work on one line. */
struct turn {
    struct session *session;
    struct scope *scope;
    struct report *report;
    const struct rules *rules;
    struct match match;
    struct game *game;     /* null for one player */
    index_array positions; /* after each move, and the start */
};

static void say(struct turn *turn, const char *words)
{
    struct report *report = turn->report;
    report_print(report, "%s\n", words);
    if (!report_is_json(report))
        return;
    json_t *notes = json_object_get(report->members, "notes");
    notes = notes ? notes : report_array(report, "notes");
    json_push(turn->scope, notes, json_string(words));
}

static void refuse(struct turn *turn, const char *why)
{
    turn->report->status = STATUS_INVALID;
    report_string(turn->report, "message", text_of(why));
    char *shown = scope_string(turn->scope, why, strlen(why));
    mask_controls(shown);
    report_print(turn->report, "Not possible: %s.\n", shown);
}

static uint32_t position_of(const struct turn *turn)
{
    return ARRAY_LAST(turn->positions);
}

static void follow_in_game(struct turn *turn, struct text move)
{
    if (turn->game)
        ARRAY_PUSH(turn->scope, turn->positions,
                   turn->game->methods->play(turn->game, position_of(turn), move));
}

static void go_to(struct turn *turn, size_t made)
{
    struct session *session = turn->session;
    turn->match = match_replay(turn->scope, &session->request, session->moves.items, made);
    turn->positions.count = 1;
    for (size_t i = 0; i < made; i++)
        follow_in_game(turn, session->moves.items[i]);
    session->made = made;
}

static bool is_person_at(const struct turn *turn, size_t made)
{
    if (!turn->game)
        return true;
    int player = turn->game->methods->player(turn->game, turn->positions.items[made]);
    return turn->session->is_person[player - 1];
}

static bool is_over(const struct turn *turn)
{
    if (!turn->game)
        return turn->rules->is_solved(turn->match.state);
    return !turn->game->methods->any_move(turn->game, position_of(turn),
                                          &(struct buffer){.scope = turn->scope});
}

static const char *make_move(struct turn *turn, struct text move, bool typed)
{
    struct session *session = turn->session;
    const char *fault = match_move(&turn->match, move, typed);
    if (fault)
        return fault;
    struct text saved = text_copy(session->scope, ARRAY_LAST(turn->match.moves));
    follow_in_game(turn, saved);
    session->moves.count = session->made;
    ARRAY_PUSH(session->scope, session->moves, saved);
    session->made++;
    return NULL;
}

static const char *describe_move(const struct turn *turn, struct text move)
{
    struct buffer out = {.scope = turn->scope};
    turn->game->methods->write_move(turn->game, position_of(turn), move, &out);
    buffer_add_string(&out, " at ");
    turn->game->methods->write_turn(turn->game, position_of(turn), &out);
    return buffer_string(&out);
}

static void move_for_player(struct turn *turn)
{
    struct verdict verdict = verdict_on(turn->scope, turn->game, position_of(turn));
    const char *words = describe_move(turn, buffer_text(&verdict.move));
    if (make_move(turn, buffer_text(&verdict.move), false))
        scope_fault(turn->scope, "the solver's move is illegal");
    say(turn, scope_print(turn->scope, "The computer, as %s, plays %s.",
                          player_name(turn->scope, turn->rules, verdict.mover), words));
}

/* ---- The words that are not moves. Each returns whether the position is to be shown. ---- */

/* Against the computer, its replies go too. */
static bool undo(struct turn *turn)
{
    size_t made = turn->session->made;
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
    struct session *session = turn->session;
    if (session->made == session->moves.count) {
        refuse(turn, "there is no move to redo");
        return false;
    }
    do
        go_to(turn, session->made + 1);
    while (session->made < session->moves.count && !is_person_at(turn, session->made));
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
    if (!turn->game) {
        consult(turn, COMMAND_HINT,
                attachment_of(turn->scope,
                              json_owned(turn->scope, turn->rules->partial(turn->match.state))));
    } else if (is_over(turn)) {
        refuse(turn, "the game is over");
    } else {
        struct verdict verdict = verdict_on(turn->scope, turn->game, position_of(turn));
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
    if (!turn->game)
        consult(turn, COMMAND_SOLVE, NULL);
    else if (is_over(turn))
        refuse(turn, "the game is over");
    else
        move_for_player(turn);
    return turn->game && turn->report->status != STATUS_INVALID;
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
                          turn->game ? "let the computer make this move" : "show a solution"));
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
    bool was_over = turn->game && is_over(turn);
    line = text_trim(line);
    /* An empty line is a move where writing nothing is one. */
    if (turn->game && !was_over && text_is_empty(line) && !make_move(turn, line, true))
        return true;
    for (size_t i = 0; i < COUNT_OF(WORDS); i++)
        if (text_is_name(line, WORDS[i].word))
            return WORDS[i].act(turn);
    const char *fault =
        was_over ? "the game is over; undo, restart or quit" : make_move(turn, line, true);
    if (fault)
        refuse(turn, fault);
    return !fault;
}

static void report_standing(struct turn *turn)
{
    struct report *report = turn->report;
    bool over = is_over(turn);
    report_flag(report, "over", over);
    json_t *moves = report_is_json(report) ? report_array(report, "moves") : NULL;
    for (size_t i = 0; moves && i < turn->session->made; i++)
        json_push(turn->scope, moves, move_json(turn->rules, turn->session->moves.items[i]));
    if (!turn->game) {
        if (over && !moves) {
            report_paint(report, &report->body, COLOUR_GOOD, text_of("Solved!"));
            report_print(report, "\n");
        }
        return;
    }
    const struct game_methods *methods = turn->game->methods;
    int player = (over ? methods->settled : methods->player)(turn->game, position_of(turn));
    const char *name = player_name(turn->scope, turn->rules, player);
    report_number(report, over ? "winner" : "player", player);
    if (over) {
        report_print(report, "No move is left, and %s wins.\n", name);
        return;
    }
    struct buffer place = {.scope = turn->scope};
    methods->write_turn(turn->game, position_of(turn), &place);
    report_string(report, "turn", buffer_text(&place));
    report_print(report, "Your move as %s, at %s.\n", name, buffer_string(&place));
}

void session_take(struct session *session, struct scope *scope, struct report *report,
                  const struct text *line)
{
    const struct rules *rules = session->request.type->rules;
    struct turn turn = {session, scope, report, rules};
    session->request.scope = scope;
    session->request.report = report;
    report->status = STATUS_SOLVED;
    turn.game = rules->open_game ? rules->open_game(scope, session->request.puzzle) : NULL;
    ARRAY_PUSH(scope, turn.positions, 0);
    go_to(&turn, session->made);
    if (!line)
        report_print(report, "Type a move, or help.\n");
    bool shows = !line || take_line(&turn, *line);
    while (shows && !is_person_at(&turn, session->made) && !is_over(&turn))
        move_for_player(&turn);
    if (shows || report_is_json(report)) {
        rules->show(turn.match.state, report);
        session->annotate(session->user, &session->request, &turn.match);
        report_standing(&turn);
    }
}

static void choose_sides(struct session *session, const struct match *match)
{
    const struct request *request = &session->request;
    const char *side = request->options->as;
    if (!match->rules->open_game) {
        if (side)
            PUZZLE_FAIL(request->reading, "--as is for games, and this is a puzzle for one");
        return;
    }
    if (!side) {
        uint32_t position;
        struct game *game = match_game(match->scope, request, match, &position);
        session->is_person[game->methods->player(game, position) - 1] = true;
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
    *session = (struct session){scope, *request};
    struct scope *scratch = scope_open(scope);
    struct match match = match_resume(scratch, request);
    choose_sides(session, &match);
    scope_close(scratch);
    const struct labels *labels = &request->reading->labels;
    for (; session->made < labels->moves.count; session->made++)
        ARRAY_PUSH(scope, session->moves, labels->moves.items[session->made].text);
    return session;
}

struct session session_snapshot(const struct session *session, struct scope *scope)
{
    struct session snapshot = *session;
    ARRAY_DETACH(scope, snapshot.moves);
    return snapshot;
}

/* The list never shrinks, and the texts of its moves are never freed. */
void session_restore(struct session *session, const struct session *snapshot)
{
    for (size_t i = 0; i < snapshot->moves.count; i++)
        session->moves.items[i] = snapshot->moves.items[i];
    session->moves.count = snapshot->moves.count;
    session->made = snapshot->made;
}

void session_label(const struct session *session, struct scope *scope, struct labels *labels)
{
    memset(&labels->moves, 0, sizeof labels->moves);
    for (size_t i = 0; i < session->made; i++)
        ARRAY_PUSH(scope, labels->moves, (struct recorded_move){session->moves.items[i]});
}
