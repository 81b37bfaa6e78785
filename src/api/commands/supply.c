#include "api/commands/supply.h"

#include <inttypes.h>
#include <stdio.h>

#include "api/option_table.h"
#include "api/registry.h"
#include "io/digest.h"

/* If one of n equally likely puzzles is left, 10n more tries miss it once in 20,000 runs. */
enum { LEAST_PATIENCE = 1000, PATIENCE_A_PUZZLE = 10 };

/* A run that is not distinct keeps only so many ids, so that it can go on in constant memory. */
enum { MOST_WATCHED_IDS = 1000000 };

const struct puzzle_type *generated_type(struct scope *scope, const struct options *options,
                                         const char *name, bool has_dictionary)
{
    const struct puzzle_type *type = type_named(text_of(name));
    if (!type)
        scope_fail(scope, NOWHERE, "there is no puzzle type \"%s\"; the types are %s", name,
                   type_names(scope));
    options_check_for_type(scope, options, type);
    if (type->needs_dictionary != has_dictionary &&
        !type_uses_option(type, COMMAND_GENERATE, "from"))
        scope_fail(scope, NOWHERE,
                   has_dictionary ? "generate %s takes no file"
                                  : "generate %s needs a dictionary: the name of a file of words",
                   type->description.name);
    return type;
}

static size_t choose_word(struct scope *scope, const char *option, const char *value,
                          const char *const words[3], size_t usual)
{
    size_t at = 0;
    while (value && at < 3 && !text_is_name(text_of(value), words[at]))
        at++;
    if (at == 3)
        scope_fail(scope, NOWHERE, "--%s takes %s, %s or %s, not \"%s\"", option, words[0],
                   words[1], words[2], value);
    return value ? at : usual;
}

/* The file is read as it stands: options such as --size are for the new puzzles only. */
static void exclude_file(struct supply *supply, const struct input *file)
{
    static const struct options options = {.quiet = true};
    struct scope *scope = scope_open(supply->ids.scope), *scratch = scope_open(scope);
    struct loaded_input loaded;
    input_load(scope, &options, file, &loaded);
    /* Parsing the first entry tells why a file could not be loaded. */
    for (size_t i = 0; i < MAX(loaded.entries.count, 1); i++, scope_clear(scratch)) {
        struct problem problem = {.reading = &(struct reading){scratch, &options}};
        problem.puzzle = input_parse(&loaded, i, problem.reading, &problem.type);
        supply_exclude(supply, problem_id(scratch, problem));
    }
    scope_close(scope);
}

struct supply supply_make(struct scope *scope, const struct options *options,
                          const struct puzzle_type *type, const struct unpacker *unpacker)
{
    static const char *const answers[] = {"yes", "no", "any"};
    struct supply supply = {
        .pattern = {.options = options, .type = type},
        .is_distinct = options->distinct || options->exclude || options->deck,
        .ids.scope = scope,
        .wanted = shard_size(options, MAX(options->count.value, 1)),
    };
    supply.pattern.difficulty = (enum difficulty)choose_word(
        scope, "difficulty", options->difficulty, DIFFICULTY_NAMES, MEDIUM);
    supply.pattern.wanted =
        (enum wanted)choose_word(scope, "answer", options->answer, answers, WANT_YES);
    if (options->theme || options->theme_words) {
        struct source theme =
            options->theme ? input_read(scope, &(struct input){options->theme, options->theme,
                                                               .unpacker = unpacker})
                           : (struct source){"--theme-words", text_of(options->theme_words)};
        supply.pattern.theme = scope_copy(scope, &theme, 1, sizeof theme);
    }
    for (const struct string_list *file = options->exclude; file; file = file->earlier)
        exclude_file(&supply, &(struct input){file->value, file->value, .unpacker = unpacker});
    return supply;
}

struct generation supply_candidate(const struct supply *supply, struct scope *scope,
                                   uint64_t number, char *standing)
{
    struct generation generation = supply->pattern;
    const struct options *options = generation.options;
    generation.scope = scope;
    generation.standing = standing;
    generation.place = options->deck ? number % supply->wanted : 0;
    if (options->deck && !options->difficulty)
        generation.difficulty =
            (enum difficulty)(generation.place * DIFFICULTY_COUNT / supply->wanted);
    generation.grade = generation.difficulty;
    generation.random = random_stream(options->seed.value ^ supply->salt, number);
    generation.puzzle = json_owned(scope, json_object());
    generation.answer = json_owned(scope, json_object());
    scope_poll(scope);
    generation.type->generate(&generation);
    standing[0] = '\0';
    return generation;
}

/* False if the id was known. */
static bool note(struct supply *supply, struct puzzle_id id)
{
    uint32_t known = interner_count(&supply->ids);
    return interner_add(&supply->ids, &id, sizeof id) == known;
}

void supply_exclude(struct supply *supply, struct puzzle_id id)
{
    supply->is_distinct = true;
    if (note(supply, id))
        supply->salt +=
            digest_with(EMPTY_DIGEST,
                        (struct text){(const char *)id.bytes, (const char *)id.bytes + sizeof id});
}

struct puzzle_id supply_kin(const struct supply *supply, struct scope *scope,
                            struct problem problem, struct puzzle_id id)
{
    if (!supply->pattern.options->deck || !problem.type->identify_kin)
        return id;
    struct identity identity = {scope, sha256_begin()};
    problem.type->identify_kin(&identity, problem.puzzle);
    return identity_finish(&identity);
}

uint64_t supply_number(const struct supply *supply, uint64_t made, uint64_t ahead)
{
    if (!supply->pattern.options->deck)
        return made + ahead;
    return supply->taken + (ahead ? ahead : supply->misses * supply->wanted);
}

bool supply_offer(struct supply *supply, struct puzzle_id id, struct puzzle_id kin)
{
    bool is_new = interner_find(&supply->ids, &id, sizeof id) == NO_ID;
    if (is_new && (supply->is_distinct || interner_count(&supply->ids) < MOST_WATCHED_IDS))
        is_new = note(supply, kin);
    bool takes = is_new || !supply->is_distinct;
    supply->taken += takes;
    supply->repeats += !is_new;
    supply->misses = takes ? 0 : supply->misses + 1;
    return takes;
}

uint64_t supply_patience(const struct supply *supply)
{
    return LEAST_PATIENCE + PATIENCE_A_PUZZLE * (uint64_t)interner_count(&supply->ids) -
           supply->misses;
}

void supply_describe_exhaustion(const struct supply *supply, char message[FAILURE_MESSAGE_SIZE])
{
    snprintf(message, FAILURE_MESSAGE_SIZE,
             "the supply ran out after %" PRIu64 " of %" PRIu64 " distinct puzzle%s: %" PRIu64
             " tries in a row gave no new one",
             supply->taken, supply->wanted, plural(supply->wanted), supply->misses);
}

void supply_warn_of_repeats(const struct supply *supply, struct outlet outlet)
{
    char message[FAILURE_MESSAGE_SIZE];
    if (supply->is_distinct || supply->repeats == 0 || supply->pattern.options->quiet)
        return;
    snprintf(message, sizeof message,
             "gadgetry: warning: %s%" PRIu64 " of the %" PRIu64
             " puzzles repeat%s an earlier one; --distinct would leave repeats out\n",
             supply->taken - supply->repeats > MOST_WATCHED_IDS ? "at least " : "", supply->repeats,
             supply->taken, supply->repeats == 1 ? "s" : "");
    deliver(outlet, (gadgetry_result){GADGETRY_OK, "", message});
}
