/* The regex game behind the interface of framework/game.h. A position is a turn and the automaton
 * states of the unplayed lines (move_generator.h), and minimax.c decides who wins it.
 *
 * To verify a strategy, answer_all checks that every legal reply is covered. It does not use the
 * solver's grouping of moves, but builds the words from the alphabet, one character at a time. */
#include "puzzles/crossword/game/game.h"

#include <assert.h>

#include "puzzles/crossword/layout.h"

struct regex_game {
    struct game game;
    struct scope *scope;
    struct move_generator *generator;
    struct minimax *search;
    uint32_t *symbol_of;       /* by index in the alphabet */
    struct interner positions; /* each is its turn, and then its lines */
    index_array key;
};

struct line_states {
    uint32_t turn, count;
    uint32_t *lines;
};

static struct regex_game *game_of(struct game *game)
{
    return (struct regex_game *)game;
}

static const uint32_t *key_of(struct game *game, uint32_t position)
{
    assert(position < interner_count(&game_of(game)->positions));
    return interner_key(&game_of(game)->positions, position);
}

static uint32_t line_count(struct game *game, uint32_t position)
{
    return (uint32_t)(interner_size(&game_of(game)->positions, position) / sizeof(uint32_t)) - 1;
}

/* A copy, which outlasts the adding of other positions. */
static struct line_states fetch(struct scope *scope, struct game *game, uint32_t position)
{
    const uint32_t *key = key_of(game, position);
    uint32_t count = line_count(game, position);
    return (struct line_states){key[0], count, scope_copy(scope, key + 1, count, sizeof *key)};
}

static uint32_t add_position(struct regex_game *game, uint32_t turn, const uint32_t *lines,
                             size_t count)
{
    game->key.count = 0;
    ARRAY_PUSH(game->scope, game->key, turn);
    for (size_t i = 0; i < count && lines[i] != STATE_DEAD; i++)
        ARRAY_PUSH(game->scope, game->key, lines[i]);
    scope_tick(game->scope, 20 + count);
    return interner_add(&game->positions, game->key.items, game->key.count * sizeof(uint32_t));
}

static int player(struct game *game, uint32_t position)
{
    return (int)(key_of(game, position)[0] % 2) + 1;
}

static int settled(struct game *game, uint32_t position)
{
    bool can_move =
        line_count(game, position) &&
        automaton_is_alive(game_of(game)->generator->automaton, key_of(game, position)[1]);
    return can_move ? 0 : opponent_of(player(game, position));
}

static struct move_walk walk_from(struct scope *scope, struct game *game, struct line_states from)
{
    return walk_begin(game_of(game)->generator, from.lines, from.count,
                      NEW(scope, struct cursor, from.count / 2 + 1),
                      NEW(scope, uint32_t, from.count));
}

static bool any_move(struct game *game, uint32_t position, struct buffer *move)
{
    if (settled(game, position))
        return false;
    struct scope *scope = scope_open(game_of(game)->scope);
    struct move_walk walk = walk_from(scope, game, fetch(scope, game, position));
    walk_step(&walk);
    walk_spell(&walk, move);
    scope_close(scope);
    return true;
}

static uint32_t play(struct game *common, uint32_t position, struct text move)
{
    struct regex_game *game = game_of(common);
    struct automaton *automaton = game->generator->automaton;
    const index_array *alphabet = &game->generator->puzzle->alphabet;
    if (line_count(common, position) == 0)
        return NO_ID;
    struct line_states at = fetch(game->scope, common, position);
    uint32_t *own = &at.lines[0], character;
    for (size_t line = 1; *own != STATE_DEAD && text_take_character(&move, &character); line += 2) {
        if (!sorted_has(alphabet, character)) {
            *own = STATE_DEAD;
            break;
        }
        uint32_t symbol =
            game->symbol_of[sorted_search(alphabet->items, alphabet->count, character)];
        *own = automaton_step(automaton, *own, symbol);
        if (line < at.count)
            at.lines[line] = automaton_step(automaton, at.lines[line], symbol);
    }
    bool legal = *own != STATE_DEAD && automaton_cells_left(automaton, *own) == 0;
    uint32_t next = legal ? add_position(game, at.turn + 1, at.lines + 1, at.count - 1) : NO_ID;
    scope_free(game->scope, at.lines);
    return next;
}

static branch_array branches(struct game *game, struct scope *scope, uint32_t position)
{
    branch_array found = {0};
    struct scope *scratch = scope_open(scope);
    struct line_states from = fetch(scratch, game, position);
    for (struct move_walk walk = walk_from(scratch, game, from); walk_step(&walk);) {
        struct buffer word = {.scope = scope}, pattern = {.scope = scope};
        walk_spell(&walk, &word);
        walk_write_pattern(&walk, &pattern);
        ARRAY_PUSH(scope, found,
                   (struct game_branch){{buffer_text(&word), buffer_text(&pattern)},
                                        add_position(game_of(game), from.turn + 1, walk.next_lines,
                                                     walk.next_count)});
    }
    scope_close(scratch);
    return found;
}

/* It enters only states from which the line can be finished, so no branch is wasted. */
void regex_game_each_move(struct scope *scope, struct game *game, uint32_t position,
                          void (*take)(void *user, struct text move), void *user)
{
    struct frame {
        uint32_t state;
        size_t letter, spelled; /* the next to try, and the bytes before it */
    };
    struct automaton *automaton = game_of(game)->generator->automaton;
    const index_array *alphabet = &game_of(game)->generator->puzzle->alphabet;
    ARRAY(struct frame) path = {0};
    struct buffer word = {.scope = scope};
    if (!settled(game, position))
        ARRAY_PUSH(scope, path, (struct frame){key_of(game, position)[1]});
    while (path.count) {
        struct frame *top = &ARRAY_LAST(path);
        bool is_whole = automaton_cells_left(automaton, top->state) == 0;
        scope_tick(scope, 5);
        if (is_whole)
            take(user, buffer_text(&word));
        if (is_whole || top->letter == alphabet->count) {
            path.count--;
            continue;
        }
        size_t letter = top->letter++;
        uint32_t next = automaton_step(automaton, top->state, game_of(game)->symbol_of[letter]);
        if (next == STATE_DEAD || !automaton_is_alive(automaton, next))
            continue;
        buffer_truncate(&word, top->spelled);
        buffer_add_character(&word, alphabet->items[letter]);
        ARRAY_PUSH(scope, path, (struct frame){next, .spelled = word.bytes.count});
    }
}

/* ---- Every reply, for the verifier: a breadth-first search over the prefixes of words ---- */

/* Prefixes with the same key have the same future, so the first stands for them all. */
struct prefix_key {
    uint32_t own;
    uint32_t labels;    /* the labels that still fit, as a number in `label_lists` */
    uint32_t crossings; /* the crossing lines' new states, as a number in `chains` */
};

struct prefix {
    struct prefix_key key;
    uint32_t parent, character, length;
};

/* The state that the last of `length` cells gives its crossing line. `parent` has the earlier
 * ones. */
struct chain_link {
    uint32_t parent, state, length;
};

struct reply_search {
    struct scope *scope;
    struct regex_game *game;
    struct line_states from;
    const uint64_t **sets; /* by label */
    struct interner keys, label_lists, chains;
    ARRAY(struct prefix) prefixes;
    index_array list;
};

static struct chain_link link_of(const struct reply_search *search, uint32_t chain)
{
    return *(const struct chain_link *)interner_key(&search->chains, chain);
}

static void add_prefix(struct reply_search *search, struct prefix prefix)
{
    prefix.key.labels = interner_add(&search->label_lists, search->list.items,
                                     search->list.count * sizeof(uint32_t));
    if (interner_add(&search->keys, &prefix.key, sizeof prefix.key) == search->prefixes.count)
        ARRAY_PUSH(search->scope, search->prefixes, prefix);
}

static void extend_prefix(struct reply_search *search, uint32_t parent, size_t letter)
{
    const struct move_generator *generator = search->game->generator;
    struct prefix prefix = search->prefixes.items[parent];
    uint32_t symbol = search->game->symbol_of[letter], cell = prefix.length;
    prefix.key.own = automaton_step(generator->automaton, prefix.key.own, symbol);
    if (prefix.key.own == STATE_DEAD)
        return;
    if (2 * cell + 1 < search->from.count &&
        (cell == 0 || link_of(search, prefix.key.crossings).state != STATE_DEAD)) {
        struct chain_link link = {
            prefix.key.crossings,
            automaton_step(generator->automaton, search->from.lines[2 * cell + 1], symbol),
            cell + 1};
        prefix.key.crossings = interner_add(&search->chains, &link, sizeof link);
    }
    const uint32_t *labels = interner_key(&search->label_lists, prefix.key.labels);
    size_t count = interner_size(&search->label_lists, prefix.key.labels) / sizeof *labels;
    size_t words = bits_words(generator->puzzle->alphabet.count);
    search->list.count = 0;
    for (size_t i = 0; i < count; i++)
        if (bits_has(search->sets[labels[i]] + cell * words, letter))
            ARRAY_PUSH(search->scope, search->list, labels[i]);
    scope_tick(search->scope, 40 + count);
    add_prefix(search, (struct prefix){prefix.key, parent,
                                       generator->puzzle->alphabet.items[letter], cell + 1});
}

static void write_prefix(const struct reply_search *search, uint32_t prefix, struct buffer *out)
{
    const struct prefix *prefixes = search->prefixes.items;
    uint32_t length = prefixes[prefix].length, *characters = NEW(search->scope, uint32_t, length);
    for (; prefix; prefix = prefixes[prefix].parent)
        characters[prefixes[prefix].length - 1] = prefixes[prefix].character;
    for (uint32_t i = 0; i < length; i++)
        buffer_add_character(out, characters[i]);
}

static uint32_t position_of_chain(struct reply_search *search, uint32_t chain)
{
    struct line_states from = search->from;
    uint32_t *lines = scope_copy(search->scope, from.lines, from.count, sizeof *lines);
    for (; chain != NO_ID; chain = link_of(search, chain).parent)
        lines[2 * link_of(search, chain).length - 1] = link_of(search, chain).state;
    uint32_t next = add_position(search->game, from.turn + 1, lines + 1, from.count - 1);
    scope_free(search->scope, lines);
    return next;
}

static bool answer_all(struct game *common, uint32_t position, const struct branch_label *labels,
                       size_t count, answered_function *answered, void *user, struct buffer *move)
{
    struct regex_game *game = game_of(common);
    const index_array *alphabet = &game->generator->puzzle->alphabet;
    struct scope *scope = scope_open(game->scope);
    struct reply_search search = {scope,
                                  game,
                                  fetch(scope, common, position),
                                  NEW(scope, const uint64_t *, count),
                                  {.scope = scope},
                                  {.scope = scope},
                                  {.scope = scope}};
    assert(search.from.count > 0);
    uint32_t length = automaton_cells_left(game->generator->automaton, search.from.lines[0]);
    ARRAY_RESERVE(scope, search.list, count);
    for (uint32_t i = 0; i < count; i++)
        if ((search.sets[i] = label_sets(scope, alphabet, labels[i], length)) != NULL)
            ARRAY_PUSH(scope, search.list, i);
    add_prefix(&search, (struct prefix){{search.from.lines[0], .crossings = NO_ID}});
    bool all = true;
    for (uint32_t at = 0; all && at < search.prefixes.count; at++) {
        struct prefix prefix = search.prefixes.items[at];
        for (size_t letter = 0; prefix.length < length && letter < alphabet->count; letter++)
            extend_prefix(&search, at, letter);
        if (prefix.length < length)
            continue;
        all = interner_size(&search.label_lists, prefix.key.labels) > 0;
        if (all)
            answered(user, *(const uint32_t *)interner_key(&search.label_lists, prefix.key.labels),
                     position_of_chain(&search, prefix.key.crossings));
        else
            write_prefix(&search, at, move);
    }
    scope_close(scope);
    return all;
}

static bool fits(struct game *game, uint32_t position, struct branch_label label, struct text move)
{
    (void)position;
    const index_array *alphabet = &game_of(game)->generator->puzzle->alphabet;
    struct scope *scope = scope_open(game_of(game)->scope);
    const uint64_t *set = label_sets(scope, alphabet, label, (uint32_t)text_character_count(move));
    bool fitting = set != NULL;
    for (uint32_t character; fitting && text_take_character(&move, &character);
         set += bits_words(alphabet->count))
        fitting = sorted_has(alphabet, character) &&
                  bits_has(set, sorted_search(alphabet->items, alphabet->count, character));
    scope_close(scope);
    return fitting;
}

static void write_saved(struct game *game, uint32_t position, struct text move, struct buffer *out)
{
    (void)game;
    (void)position;
    buffer_add(out, move);
}

static void write_turn(struct game *game, uint32_t position, struct buffer *out)
{
    uint32_t turn = key_of(game, position)[0];
    describe_line(out, game_of(game)->generator->puzzle, turn % 2 ? AXIS_COLUMN : AXIS_ROW,
                  turn / 2);
}

static void write_move(struct game *game, uint32_t position, struct text move, struct buffer *out)
{
    (void)game;
    (void)position;
    buffer_add_quoted(out, move);
}

static int solve(struct game *game, uint32_t position, bool plainest, struct buffer *move)
{
    (void)plainest;
    bool wins = minimax_mover_wins(game_of(game)->search, key_of(game, position) + 1,
                                   line_count(game, position), move);
    return wins ? player(game, position) : opponent_of(player(game, position));
}

struct game *regex_game_open(struct scope *scope, const void *puzzle)
{
    static const struct game_methods methods = {.player = player,
                                                .settled = settled,
                                                .any_move = any_move,
                                                .play = play,
                                                .branches = branches,
                                                .answer_all = answer_all,
                                                .fits = fits,
                                                .write_saved = write_saved,
                                                .write_turn = write_turn,
                                                .write_move = write_move,
                                                .solve = solve};
    struct move_generator *generator = move_generator_new(scope, puzzle);
    const index_array *alphabet = &generator->puzzle->alphabet;
    struct regex_game *game = NEW(scope, struct regex_game, 1);
    *game = (struct regex_game){{&methods},
                                scope,
                                generator,
                                minimax_new(scope, generator),
                                NEW(scope, uint32_t, alphabet->count),
                                {.scope = scope}};
    for (uint32_t symbol = 0; symbol < generator->symbols.count; symbol++)
        for (uint32_t i = 0; i < symbol_size(&generator->symbols, symbol); i++)
            game->symbol_of[sorted_search(alphabet->items, alphabet->count,
                                          symbol_member(&generator->symbols, symbol, i))] = symbol;
    add_position(game, 0, generator->start.items, generator->start.count);
    return &game->game;
}
