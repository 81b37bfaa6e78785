/* What a position in play means for the problem that the puzzle was reduced from. */
#include "play/solution.h"
#include "puzzles/boolean/assignment.h"
#include "reduce/commands.h"
#include "reduce/constructions/source_formula.h"

struct meaning {
    const char *words;    /* whole sentences, or null */
    const int8_t *values; /* if the source is a formula */
};

static bool is_formula(const struct puzzle_type *type)
{
    return type == &CNF_TYPE || type == &QBF_TYPE;
}

static const char *sentence_for(const struct puzzle_type *source, struct buffer *choices)
{
    return scope_print(choices->scope, "For the %s that means%s%s.",
                       is_formula(source) ? "formula" : source->description.name,
                       choices->bytes.count ? ":" : " nothing yet", buffer_string(choices));
}

static struct meaning game_meaning(struct scope *scope, chain links, text_array moves)
{
    for (size_t i = links.count; i-- > 0;)
        moves = links.items[i]->reduction->moves_back(links.items[i], scope, moves);
    const struct link *first = links.items[0];
    struct game *game = first->source_game;
    struct buffer out = {.scope = scope};
    uint32_t position = 0;
    for (size_t i = 0; i < moves.count && position != NO_ID; i++) {
        uint32_t next = game->methods->play(game, position, moves.items[i]);
        buffer_add_string(&out, " ");
        game->methods->write_move(game, position, moves.items[i], &out);
        if (next == NO_ID) {
            buffer_add_string(&out, ", which is illegal");
            moves.count = i;
        }
        position = next;
    }
    const struct puzzle_type *source = first->source.type;
    return (struct meaning){sentence_for(source, &out),
                            is_formula(source) ? played_values(scope, formula_of(first), moves)
                                               : NULL};
}

static struct meaning puzzle_meaning(const struct request *request, struct link link,
                                     const struct match *match)
{
    struct scope *scope = link.scope = request->scope;
    const struct reduction *reduction = link.reduction;
    if (!is_formula(link.source.type) && !reduction->describe)
        return (struct meaning){0};
    const void *position = solution_read(request, link.target, match_position(scope, match), NULL);
    if (!is_formula(link.source.type))
        return (struct meaning){position ? reduction->describe(&link, position) : NULL};
    const int8_t *values = !position         ? source_values(&link)
                           : reduction->peek ? reduction->peek(&link, position)
                                             : reduction->lift(&link, position);
    struct buffer out = {.scope = scope};
    for (int variable = 1; variable <= formula_of(&link)->shown; variable++) {
        buffer_add_string(&out, values[variable] ? " " : "");
        if (values[variable])
            write_choice(&out, link.source.puzzle, variable * values[variable]);
    }
    return (struct meaning){sentence_for(link.source.type, &out), values};
}

void report_meaning(const struct request *request, chain links, const struct match *match)
{
    struct report *report = request->report;
    const struct link *last = ARRAY_LAST(links);
    bool is_for_two = is_game(last->target.type);
    struct meaning meaning = is_for_two ? game_meaning(request->scope, links, match->moves)
                                        : puzzle_meaning(request, *last, match);
    if (!meaning.words)
        return;
    report_string(report, "meaning", text_of(meaning.words));
    report_print(report, "%s\n", meaning.words);
    if (meaning.values && report_is_json(report)) {
        struct report part = *report;
        part.members = json_put(report->scope, report->members, "source", json_object());
        report_values(&part, (is_for_two ? links.items[0] : last)->source.puzzle, meaning.values);
    }
}
