/* An origin lists a chain's steps. This writes one, and restores the chain from it. */
#include <float.h>
#include <string.h>

#include "io/digest.h"
#include "puzzles/formula/type.h"
#include "reduce/chain.h"

static uint64_t digest_numbers(uint64_t digest, const int *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        uint32_t number = (uint32_t)numbers[i];
        const char bytes[] = {(char)number, (char)(number >> 8), (char)(number >> 16),
                              (char)(number >> 24)};
        digest = digest_with(digest, (struct text){bytes, bytes + sizeof bytes});
    }
    return digest;
}

/* Of all that an export's lift relies on. Reals are spelled with at least that many `digits`. */
static const char *export_digest(const struct link *link, const json_t *step, int digits)
{
    const struct formula *formula = ((const struct choices *)link->target.puzzle)->formula;
    struct buffer json = {.scope = link->scope};
    json_write_sorted(&json, json_object_get(step, "source"), digits);
    json_write_sorted(&json, json_object_get(step, "facts"), digits);
    uint64_t digest = digest_with(EMPTY_DIGEST, buffer_text(&json));
    scope_free(link->scope, json.bytes.items);
    digest = digest_numbers(digest, &formula->cnf.variable_count, 1);
    digest = digest_numbers(digest, formula->prefix.items, formula->prefix.count);
    digest = digest_numbers(digest, formula->cnf.literals.items, formula->cnf.literals.count);
    return digest_string(link->scope, digest);
}

void origin_add_step(const struct link *link, json_t *steps)
{
    struct scope *scope = link->scope;
    json_t *step = json_push(scope, steps, json_pack("{s:s}", "reduction", link->reduction->name));
    json_put(scope, step, "source", json_incref(problem_json(scope, link->source)));
    if (!link->reduction->export)
        return;
    json_t *facts = json_put(scope, step, "facts", json_array());
    for (const struct fact *fact = link->facts.items; fact < link->facts.items + link->facts.count;
         fact++) {
        json_t *entry = json_push(scope, facts, json_pack("[i]", fact->literal));
        size_t count = COUNT_OF(fact->about);
        while (count > 0 && fact->about[count - 1] == 0)
            count--;
        for (size_t i = 0; i < count; i++)
            json_push(scope, entry, json_integer(fact->about[i]));
        scope_tick(scope, 100);
    }
    json_put(scope, step, "digest", json_string(export_digest(link, step, DBL_DECIMAL_DIG)));
}

/* ---- Reading ---- */

static _Noreturn void fail_damaged(struct reading *reading, const char *what)
{
    PUZZLE_FAIL(reading, "the puzzle's origin is damaged: %s", what);
}

static void read_facts(struct link *link, const json_t *step)
{
    const json_t *facts = json_object_get(step, "facts"), *digest = json_object_get(step, "digest");
    if (!json_is_array(facts) || !json_is_string(digest))
        fail_damaged(link->blame, "a step lacks its facts or its digest");
    /* Release 1.0 took jansson's spelling of reals, which is the short one from jansson 2.14.1 on.
     */
    if (strcmp(json_string_value(digest), export_digest(link, step, DBL_DECIMAL_DIG)) != 0 &&
        strcmp(json_string_value(digest), export_digest(link, step, DBL_DIG)) != 0)
        LINK_FAIL(link, "the puzzle no longer matches its origin: one of them has been changed");
    int variables = ((const struct choices *)link->target.puzzle)->formula->shown;
    for (size_t i = 0; i < json_array_size(facts); i++) {
        int32_t numbers[5] = {0};
        for (size_t j = 0; j < COUNT_OF(numbers); j++) {
            json_int_t number = json_integer_value(json_array_get(json_array_get(facts, i), j));
            if (number > (j ? INT32_MAX / 2 : variables) || number < (j ? 0 : -variables))
                fail_damaged(link->blame, "a fact has a number out of range");
            numbers[j] = (int32_t)number;
        }
        ARRAY_PUSH(link->scope, link->facts,
                   (struct fact){numbers[0], {numbers[1], numbers[2], numbers[3], numbers[4]}});
    }
}

static void check_construction(struct link *link)
{
    json_t *expected = link->reduction->construct(link);
    struct scope *scope = scope_open(link->scope);
    json_t *found = problem_rules_json(scope, link->target), *sides[] = {expected, found};
    for (int side = 0; side < 2; side++) {
        for (void *it = json_object_iter(sides[side]); it;
             it = json_object_iter_next(sides[side], it)) {
            const char *key = json_object_iter_key(it);
            if (!json_equal(json_object_iter_value(it), json_object_get(sides[!side], key)))
                LINK_FAIL(link,
                          "the puzzle no longer matches its origin: \"%s\" is not what %s gives",
                          key, link->reduction->name);
        }
    }
    scope_close(scope);
}

static void check_history(const struct link *link)
{
    text_array expected = link_history(link), found = problem_moves(link->scope, link->target);
    bool same = expected.count == found.count;
    for (size_t i = 0; same && i < found.count; i++)
        same = text_equals(expected.items[i], found.items[i]);
    if (!same)
        LINK_FAIL(link, "the game no longer matches its origin: its history has been changed");
}

static const struct reduction *reduction_of(struct reading *reading, const json_t *step)
{
    const char *name = json_string_value(json_object_get(step, "reduction"));
    if (!name || !json_is_object(json_object_get(step, "source")))
        fail_damaged(reading, "a step lacks its reduction or its source");
    const struct reduction *const *known = REDUCTIONS;
    while (*known && strcmp((*known)->name, name) != 0)
        known++;
    if (!*known)
        PUZZLE_FAIL(reading, "the origin names the reduction \"%.*s\", which this Gadgetry lacks",
                    TEXT_ARGUMENTS(text_of(name)));
    return *known;
}

chain chain_restore(struct scope *scope, struct problem reduced, bool may_have_moved)
{
    struct reading *reading = reduced.reading;
    if (!reading->labels.origin)
        PUZZLE_FAIL(reading,
                    "the puzzle has no origin; give one that reduce made, without --no-origin");
    const json_t *steps = json_object_get(reading->labels.origin, "steps");
    size_t count = json_array_size(steps);
    if (count == 0 || count > MAX_PATH)
        fail_damaged(reading, "it must list its steps");
    const char *name = scope_print(scope, "%s (origin)", reading->source->name);
    chain links = {NEW(scope, struct link *, count), count, count};
    struct problem target = reduced;
    open_if_game(scope, target);
    for (size_t i = count; i-- > 0; target = links.items[i]->source) {
        const json_t *step = json_array_get(steps, i);
        const struct reduction *reduction = reduction_of(reading, step);
        if (reduction->to != target.type)
            PUZZLE_FAIL(reading, "the puzzle no longer matches its origin: %s gives a %s",
                        reduction->name, reduction->to->description.name);
        struct problem source =
            problem_from_json(scope, reduction->from, name, json_object_get(step, "source"));
        struct link *link = links.items[i] = link_new(scope, reduction, source, reading);
        link->target = target;
        if (reduction->construct)
            check_construction(link);
        else
            read_facts(link, step);
        if (!may_have_moved)
            check_history(link);
    }
    return links;
}

struct restoration {
    struct problem problem;
    chain links;
};

static void restore(struct scope *scope, void *argument)
{
    struct restoration *restoration = argument;
    restoration->links = chain_restore(scope, restoration->problem, true);
}

chain chain_if_any(struct scope *scope, struct problem problem)
{
    struct restoration restoration = {problem};
    if (problem.reading->labels.origin)
        scope_try_input(scope, restore, &restoration);
    return restoration.links;
}
