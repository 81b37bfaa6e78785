/* Random stacks of cards, for the puzzle and for the game. */
#include <string.h>

#include "framework/generation.h"
#include "puzzles/cards/type.h"

enum { MAX_SIDE = 5000, USUAL_MARKS = 3 };

/* Positions, and cards. With three solid marks a position, about two positions a card is where half
 * of the stacks can be solved. */
static const uint32_t SIZES[DIFFICULTY_COUNT][2] = {{6, 4}, {13, 7}, {28, 14}};
static const uint32_t GAME_SIZES[DIFFICULTY_COUNT][2] = {{4, 5}, {6, 9}, {10, 15}};

/* From two and now and then one, through the usual number, to one on every card and a second on the
 * first. */
static uint32_t marks_for(struct generation *generation, uint32_t cards, uint32_t generosity)
{
    enum { HALF = MOST_GENEROSITY / 2 };
    uint32_t extra = generosity - MIN(generosity, HALF),
             room = MAX(cards + 1, USUAL_MARKS) - USUAL_MARKS;
    uint32_t scaled = (USUAL_MARKS - 1) * HALF + (generosity - extra) + extra * extra * room / HALF;
    uint32_t marks = (scaled + draw(generation, 0, HALF - 1)) / HALF;
    marks -= generosity == 0 && draw_chance(generation, 10);
    return generosity == MOST_GENEROSITY ? cards + 1 : MIN(marks, cards);
}

/* With `flipped`, a choice for each card, every position is covered under those choices. */
static void deal(struct generation *generation, struct size_option size, uint32_t generosity,
                 const bool *flipped)
{
    struct scope *scope = generation->scope;
    uint32_t height = (uint32_t)size.height, count = MAX((uint32_t)size.width, 1);
    size_t pitch = 2 * (size_t)height + 1;
    char *faces = NEW(scope, char, pitch *count);
    uint32_t *order = numbers_below(scope, count);
    bool *right = NEW(scope, bool, count + 1);
    memset(faces, 'o', pitch * count);
    /* Marks go round the cards in a shuffled order, so that none is left blank by chance. */
    for (uint32_t position = 0, next = count; position < height; position++) {
        uint32_t marks = MAX(marks_for(generation, count, generosity), flipped ? 2 : 1);
        if (next + marks > count) {
            draw_some(generation, order, count, count);
            next = 0;
        }
        for (unsigned covered = 0; covered != 3;) {
            scope_tick(scope, 10 * (size_t)marks);
            covered = flipped ? 0 : 3;
            for (uint32_t i = 0; i < marks; i++) {
                right[i] = i < count ? draw_chance(generation, 50) : !right[0];
                covered |= flipped && right[i] != flipped[order[(next + i) % count]] ? 2 : 1;
            }
        }
        for (uint32_t i = 0; i < marks; i++)
            faces[order[next++ % count] * pitch + (right[i] ? height + 1 : 0) + position] = '#';
    }
    json_t *cards = json_put(scope, generation->puzzle, "cards", json_array());
    for (char *face = faces; face < faces + pitch * count; face += pitch) {
        face[height] = '/';
        json_push(scope, cards, json_stringn(face, pitch));
    }
}

static struct size_option size_of(struct generation *generation)
{
    const uint32_t(*sizes)[2] = is_game(generation->type) ? GAME_SIZES : SIZES;
    const uint32_t *usual = sizes[generation->difficulty];
    struct size_option size = generated_size(generation, usual[0], usual[1], MAX_SIDE);
    grade_by(generation, size.width, sizes[MEDIUM][1], sizes[HARD][1]);
    return size;
}

static void sample(struct generation *generation, uint32_t generosity)
{
    deal(generation, size_of(generation), generosity, NULL);
}

void generate_cards(struct generation *generation)
{
    struct scope *scope = generation->scope;
    if (generation->wanted != WANT_YES) {
        generate_by_sampling(generation, sample);
        return;
    }
    struct size_option size = size_of(generation);
    bool *flipped = NEW(scope, bool, size.width);
    json_t *solution = json_put(scope, generation->answer, "solution", json_array());
    for (uint32_t card = 0; card < size.width; card++) {
        flipped[card] = draw_chance(generation, 50);
        json_push(scope, solution, json_string(flipped[card] ? "flip" : "keep"));
    }
    deal(generation, size, MOST_GENEROSITY / 2, flipped);
}

void generate_card_game(struct generation *generation)
{
    settle_answer(generation);
    generate_by_sampling(generation, sample);
}
