/* Strategies as JSON and as text. Steps count from 1 in both. docs/games.md describes them. */
#include <string.h>

#include "play/match.h"
#include "play/strategy.h"

static void put_branch(struct scope *scope, const struct rules *rules, json_t *object,
                       const struct strategy *strategy, uint32_t branch)
{
    struct branch_label label = strategy->labels.items[branch];
    json_put(scope, object, "move", move_json(rules, label.move));
    if (!text_is_empty(label.like))
        json_put(scope, object, "like", json_of_text(label.like));
    if (strategy->targets.items[branch] != WON)
        json_put(scope, object, "next", json_integer(strategy->targets.items[branch] + 1));
}

static void write_branch(struct buffer *out, struct game *game, const struct strategy *strategy,
                         struct step step, uint32_t branch)
{
    struct branch_label label = strategy->labels.items[branch];
    buffer_add_string(out, step.is_own ? "play " : text_is_empty(label.like) ? "if " : "if like ");
    if (text_is_empty(label.like))
        game->methods->write_move(game, step.position, label.move, out);
    else
        buffer_add_quoted(out, label.like);
    if (strategy->targets.items[branch] == WON)
        buffer_add_string(out, " -> won\n");
    else
        buffer_print(out, " -> %u\n", strategy->targets.items[branch] + 1);
}

/* A limit may strike while it is written, and half a strategy must not be sent. */
void report_strategy(struct report *outer, const struct rules *rules, struct game *game,
                     const struct strategy *strategy)
{
    struct scope *scope = outer->scope;
    struct report draft = {scope, .members = outer->members, .body.scope = scope}, *report = &draft;
    json_t *list = report_is_json(report) ? json_owned(scope, json_array()) : NULL;
    struct buffer turn = {.scope = scope};
    report_print(report, "Strategy:%s\n", strategy->steps.count ? "" : " the game is already won");
    for (uint32_t i = 0; i < strategy->steps.count; i++) {
        struct step step = strategy->steps.items[i];
        turn.bytes.count = 0;
        game->methods->write_turn(game, step.position, &turn);
        scope_tick(scope, 200 * (size_t)step.count);
        if (list) {
            json_t *object =
                json_push(scope, list,
                          json_pack("{s:i,s:s}", "step", (int)i + 1, "turn", buffer_string(&turn)));
            json_t *replies = step.is_own ? NULL : json_put(scope, object, "replies", json_array());
            for (uint32_t j = 0; j < step.count; j++)
                put_branch(scope, rules,
                           replies ? json_push(scope, replies, json_object()) : object, strategy,
                           step.first + j);
            continue;
        }
        size_t start = report->body.bytes.count;
        report_print(report, "%3u. %s: ", i + 1, buffer_string(&turn));
        size_t indent = text_character_count((struct text){
            report->body.bytes.items + start, report->body.bytes.items + report->body.bytes.count});
        for (uint32_t j = 0; j < step.count; j++) {
            buffer_repeat(&report->body, ' ', j ? indent : 0);
            write_branch(&report->body, game, strategy, step, step.first + j);
        }
    }
    if (list)
        json_put(scope, outer->members, "strategy", json_incref(list));
    buffer_add(&outer->body, buffer_text(&draft.body));
}

/* ---- Reading ---- */

static void add_branch(struct scope *scope, struct strategy *strategy, struct branch_label label,
                       uint32_t target)
{
    ARRAY_PUSH(scope, strategy->labels, label);
    ARRAY_PUSH(scope, strategy->targets, target);
    ARRAY_LAST(strategy->steps).count++;
}

static void read_json_branch(struct scope *scope, const struct document *document,
                             const json_t *object, size_t step_count, struct strategy *strategy)
{
    const json_t *move = json_object_get(object, "move"), *like = json_object_get(object, "like");
    const json_t *next = json_object_get(object, "next");
    if (!move && (!like || ARRAY_LAST(strategy->steps).is_own))
        DOCUMENT_FAIL(scope, document, object,
                      "a step has \"replies\" or a \"move\", and so has each reply a move");
    struct branch_label label = {move ? document_move(scope, document, move) : text_of(""),
                                 like ? document_string(scope, document, like, "a pattern")
                                      : text_of("")};
    int64_t target = 0;
    if (next && !json_is_null(next))
        target = document_integer(scope, document, next, "\"next\"", 1, (int64_t)step_count);
    add_branch(scope, strategy, label, target ? (uint32_t)target - 1 : WON);
}

static void read_json(struct scope *scope, const struct document *document,
                      struct game_claim *claim)
{
    const json_t *winner = document_member(document, "winner"),
                 *move = document_member(document, "move");
    const json_t *steps =
        json_is_array(document->root) ? document->root : document_member(document, "strategy");
    struct strategy *strategy = &claim->strategy;
    if (winner)
        strategy->winner = (int)document_integer(scope, document, winner, "\"winner\"", 1, 2);
    if (move)
        claim->move = document_move(scope, document, move);
    claim->has_move = move != NULL;
    claim->has_strategy = steps != NULL;
    if (steps && !json_is_array(steps))
        DOCUMENT_FAIL(scope, document, steps, "a strategy must be an array of steps");
    for (size_t i = 0; i < json_array_size(steps); i++) {
        const json_t *step = json_array_get(steps, i), *replies = json_object_get(step, "replies");
        const json_t *number = json_object_get(step, "step");
        if (number && json_integer_value(number) != (json_int_t)i + 1)
            DOCUMENT_FAIL(scope, document, number, "steps must be in order, and this is step %zu",
                          i + 1);
        ARRAY_PUSH(scope, strategy->steps,
                   (struct step){!replies, (uint32_t)strategy->labels.count});
        for (size_t j = 0; j < (replies ? json_array_size(replies) : 1); j++)
            read_json_branch(scope, document, replies ? json_array_get(replies, j) : step,
                             json_array_size(steps), strategy);
    }
}

struct claim_reader {
    struct scope *scope;
    const struct source *source;
    struct game_claim *claim;
    uint64_t last_target;
    const char *last_target_at;
};

/* "play MOVE -> N" or "if [like] MOVE -> won". */
static void read_text_branch(struct claim_reader *reader, struct text rest, bool starts_step)
{
    struct strategy *strategy = &reader->claim->strategy;
    struct branch_label label = {text_of(""), text_of("")};
    struct text line = text_trim(rest), word, after;
    uint64_t target = 0;
    text_take_word(&rest, &word);
    bool is_own = text_is_name(word, "play"),
         fits = is_own ? starts_step : text_is_name(word, "if");
    after = rest;
    bool is_pattern = !is_own && text_take_word(&after, &word) && text_is_name(word, "like");
    rest = is_pattern ? after : rest;
    fits = fits &&
           take_listed_word(reader->scope, reader->source, &rest,
                            is_pattern ? &label.like : &label.move) &&
           text_take_word(&rest, &word) && (text_is_name(word, "->") || text_is_name(word, "→")) &&
           text_take_word(&rest, &word) &&
           (text_is_name(word, "won") || (text_to_number(word, &target) && target > 0));
    if (!fits || (!starts_step && ARRAY_LAST(strategy->steps).is_own))
        SOURCE_FAIL(reader->scope, reader->source, line.start,
                    "expected a step such as \"1. card 1: play keep -> 2\", or a reply such as "
                    "\"if flip -> won\"");
    if (starts_step)
        ARRAY_PUSH(reader->scope, strategy->steps,
                   (struct step){is_own, (uint32_t)strategy->labels.count});
    if (target > reader->last_target)
        reader->last_target = target, reader->last_target_at = word.start;
    add_branch(reader->scope, strategy, label, (uint32_t)target - 1);
}

static const char *find_in(struct text line, const char *wanted)
{
    const char *at = text_find(line, wanted);
    return at ? at + strlen(wanted) : NULL;
}

/* 0 unless it is the line that solve starts with. The puzzle's name comes first, and may say
 * anything. */
static int winner_in_heading(struct text line)
{
    const char *last = NULL;
    for (struct text rest = line; (rest.start = find_in(rest, ": player ")) != NULL;)
        last = rest.start;
    return last && (*last == '1' || *last == '2') && is_result_heading(line) ? *last - '0' : 0;
}

/* QDIMACS has "s cnf 1 VARIABLES CLAUSES", or 0 for false, and then lines "V LITERAL 0". Without
 * that option solvers print SAT or UNSAT. */
static bool read_solver_line(struct claim_reader *reader, struct text line)
{
    struct game_claim *claim = reader->claim;
    struct text rest = line, word;
    text_take_word(&rest, &word);
    if (text_is_name(word, "v")) {
        while (text_take_word(&rest, &word) && !text_is_name(word, "0"))
            ARRAY_PUSH(reader->scope, claim->fixed, word);
        return true;
    }
    if (text_is_name(word, "s") && text_take_word(&rest, &word) && text_is_name(word, "cnf")) {
        if (!text_take_word(&rest, &word) || !text_is_among(word, "0 1"))
            SOURCE_FAIL(reader->scope, reader->source, word.start,
                        "this result has no solution: the solver did not decide");
        claim->strategy.winner = *word.start == '1' ? 1 : 2;
    } else if (text_is_empty(rest) && text_is_among(word, "sat satisfiable unsat unsatisfiable")) {
        claim->strategy.winner = (*word.start | 0x20) == 's' ? 1 : 2;
    } else {
        return text_is_name(word, "c");
    }
    return true;
}

static void read_text_line(struct claim_reader *reader, struct text line)
{
    struct game_claim *claim = reader->claim;
    struct text rest = line, word, turn;
    uint64_t number;
    const char *at;
    if (text_take_token(&rest, ".", &word) && text_to_number(word, &number) &&
        text_take_prefix(&rest, ".")) {
        if (number != claim->strategy.steps.count + 1)
            SOURCE_FAIL(reader->scope, reader->source, line.start,
                        "steps must be in order, and this is step %zu",
                        claim->strategy.steps.count + 1);
        if (text_take_token(&rest, ":", &turn) && text_take_prefix(&rest, ":") &&
            !text_contains(turn, '"'))
            turn = rest;
        else
            turn = (struct text){word.end + 1, line.end};
        claim->has_strategy = true;
        read_text_branch(reader, turn, true);
    } else if (claim->strategy.steps.count) {
        read_text_branch(reader, line, false);
    } else if (text_take_token(&(struct text){line.start, line.end}, ":", &word) &&
               text_is_name(word, "strategy")) {
        claim->has_strategy = true;
    } else if ((at = find_in(line, ": play ")) != NULL) {
        rest.start = at;
        claim->has_move = take_listed_word(reader->scope, reader->source, &rest, &claim->move);
    }
}

struct game_claim claim_read(struct scope *scope, const struct attachment *attachment)
{
    struct game_claim claim = {0};
    const struct source *source = attachment->source;
    const struct document *document = attachment_only_solution(scope, attachment);
    struct claim_reader reader = {scope, source, &claim};
    struct text first;
    if (document)
        read_json(scope, document, &claim);
    else if (text_take_line(&(struct text){source->text.start, source->text.end}, &first))
        claim.strategy.winner = winner_in_heading(first); /* a name such as #1 is no comment */
    for (struct text rest = attachment->text, line;
         !document && text_take_content_line(&rest, &line);)
        if (winner_in_heading(line))
            claim.strategy.winner = winner_in_heading(line);
        else if (claim.has_strategy || !read_solver_line(&reader, line))
            read_text_line(&reader, line);
    if (reader.last_target > claim.strategy.steps.count)
        SOURCE_FAIL(scope, source, reader.last_target_at, "there is no such step");
    if (!claim.strategy.winner && !claim.has_strategy)
        SOURCE_FAIL(
            scope, source, source->text.start,
            "a game's solution is a strategy, as solve --strategy prints it, or its winner");
    return claim;
}
