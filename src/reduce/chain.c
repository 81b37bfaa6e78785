#include "reduce/chain.h"

#include "puzzles/formula/type.h"

struct path {
    const struct reduction *steps[MAX_PATH];
    size_t count;
};

static bool find_path(struct path *path, const struct puzzle_type *from, const char *to,
                      size_t length)
{
    if (path->count == length)
        return text_is_name(text_of(to), from->description.name);
    for (const struct reduction *const *step = REDUCTIONS; *step; step++) {
        if ((*step)->from != from || (*step)->variant.option ||
            ((*step)->is_first_only && path->count))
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

static bool is_chosen(const struct request *request, const struct reduction *row)
{
    const char *options = (const char *)request->options;
    const size_t *flags = row->variant.flags;
    return row->variant.option && *(const bool *)(options + flags[0]) &&
           (!flags[1] || *(const bool *)(options + flags[1]));
}

static bool path_uses(const struct path *path, size_t flag)
{
    for (size_t i = 0; i < path->count; i++) {
        const struct variant *variant = &path->steps[i]->variant;
        if (variant->flags[0] == flag || variant->flags[1] == flag || variant->implied == flag)
            return true;
    }
    return false;
}

static void apply_variant(const struct request *request, struct path *path,
                          const struct reduction *row)
{
    const struct reduction *last = path->count ? path->steps[path->count - 1] : NULL;
    bool is_added = row->from == row->to;
    if (row->to != (last ? last->to : request->type) ||
        (is_added ? path_uses(path, row->variant.flags[0]) : !last || last->from != row->from))
        return;
    if (!last && row->variant.refuses_history && request->reading->labels.moves.count)
        PUZZLE_FAIL(request->reading, "%s needs a game that has no history", row->variant.option);
    path->count += is_added;
    path->steps[path->count - 1] = row;
}

static struct path choose_path(const struct request *request, const char *to)
{
    struct path path = {0};
    bool found = text_is_name(text_of(to), request->type->description.name);
    for (size_t length = 1; !found && length < MAX_PATH / 2; length++)
        found = find_path(&path, request->type, to, length);
    for (const struct reduction *const *row = REDUCTIONS; found && *row; row++)
        if (is_chosen(request, *row))
            apply_variant(request, &path, *row);
    for (const struct reduction *const *row = REDUCTIONS; found && *row; row++)
        if (is_chosen(request, *row) && (*row)->variant.use &&
            !path_uses(&path, (*row)->variant.flags[0]))
            PUZZLE_FAIL(request->reading, "%s %s", (*row)->variant.option, (*row)->variant.use);
    if (path.count == 0)
        fail_without_path(request, to);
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
