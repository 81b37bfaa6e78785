#include "reduce/chain.h"

#include "puzzles/formula/type.h"
#include "puzzles/rush/type.h"

struct path {
    const struct reduction *steps[MAX_PATH];
    size_t count;
};

/* No board that we make has a bound on its moves, so none can be exported again. */
static bool find_path(struct path *path, const struct puzzle_type *from, const char *to,
                      size_t length)
{
    if (path->count == length)
        return text_is_name(text_of(to), from->description.name);
    for (const struct reduction *const *step = REDUCTIONS; *step; step++) {
        if ((*step)->from != from || (*step)->variant != VARIANT_PLAIN ||
            (from == &RUSH_TYPE && path->count))
            continue;
        path->steps[path->count++] = *step;
        if (find_path(path, (*step)->to, to, length))
            return true;
        path->count--;
    }
    return false;
}

static _Noreturn void fail_without_path(const struct request *request, const char *to)
{
    const char *from = request->type->description.name;
    if (text_is_name(text_of(to), from))
        PUZZLE_FAIL(request->reading, "this is of type %s already; convert changes its format",
                    from);
    struct path path = {0};
    bool as_game = request->type == &CNF_TYPE &&
                   (text_is_name(text_of(to), "qbf") || find_path(&path, &QBF_TYPE, to, 1));
    PUZZLE_FAIL(request->reading, "there is no reduction from %s to %s; %s", from, to,
                as_game ? "to take the formula as a game, use --type qbf"
                        : "reduce --list shows those that there are");
}

static struct path choose_path(const struct request *request, const char *to)
{
    const struct options *options = request->options;
    struct path path = {0};
    bool is_there = text_is_name(text_of(to), request->type->description.name);
    bool found = is_there && options->uniform;
    for (size_t length = 1; !found && !is_there && length < MAX_PATH / 2; length++)
        found = find_path(&path, request->type, to, length);
    if (!found)
        fail_without_path(request, to);
    if (options->uniform && !text_is_name(text_of(to), REGEX_GAME_TO_UNIFORM.to->description.name))
        PUZZLE_FAIL(request->reading, "--uniform is for reductions to regex-game");
    if (options->uniform && is_there && request->reading->labels.moves.count)
        PUZZLE_FAIL(request->reading, "--uniform needs a game that has no history");
    if (options->uniform)
        path.steps[path.count++] = &REGEX_GAME_TO_UNIFORM;
    if (options->circuit && path.steps[path.count - 1] != &CNF_TO_RUSH)
        PUZZLE_FAIL(request->reading, "--circuit takes a formula without quantifiers to rush-hour");
    if (options->circuit)
        path.steps[path.count - 1] = &CNF_TO_CIRCUIT;
    return path;
}

chain chain_compile(const struct request *request, const char *to)
{
    struct scope *scope = request->scope;
    struct path path = choose_path(request, to);
    struct problem problem = problem_of(request);
    json_t *origin = json_owned(scope, json_object());
    json_t *steps = json_put(scope, origin, "steps", json_array());
    chain links = {0};
    do {
        struct link *link = link_new(scope, path.steps[links.count], problem, request->reading);
        link_make_target(link);
        if (!request->options->no_origin)
            origin_add_step(link, steps);
        problem = link->target;
        /* NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers */
        ARRAY_PUSH(scope, links, link);
    } while (links.count < path.count);
    problem.reading->labels.name = request->reading->labels.name;
    problem.reading->labels.origin = request->options->no_origin ? NULL : origin;
    return links;
}
