/* The file formats of cards. docs/cards.md describes them. */
#include "puzzles/cards/model.h"
#include "puzzles/cards/type.h"

enum mark { MARK_NONE, MARK_HOLE, MARK_SOLID };

static enum mark mark_of(uint32_t character)
{
    if (character == 'o' || character == 'O' || character == '.' || character == 0x25CB)
        return MARK_HOLE;
    bool solid = character == '#' || character == 'x' || character == 'X' || character == 0x25CF ||
                 character == 0x2588;
    return solid ? MARK_SOLID : MARK_NONE;
}

/* A card as it was written: in the source, or as a JSON string. */
struct card_text {
    struct text text;
    const json_t *string;
};

static const char *place_of(const struct reading *reading, struct card_text card, const char *at)
{
    if (!card.string)
        return at;
    return document_find_in_string(&reading->document, card.string,
                                   text_character_count((struct text){card.text.start, at}));
}

static size_t read_column(struct reading *reading, struct cards *cards, struct card_text card,
                          struct text column)
{
    size_t before = cards->solid.count;
    scope_tick(reading->scope, text_size(column));
    for (struct text rest = text_trim(column); !text_is_empty(rest);) {
        const char *at = rest.start;
        uint32_t character = 0;
        text_take_character(&rest, &character);
        if (mark_of(character) == MARK_NONE)
            READING_FAIL(reading, place_of(reading, card, at),
                         "card %zu: a position is # for solid or o for a hole, not \"%.*s\"",
                         cards->count + 1, (int)(rest.start - at), at);
        ARRAY_PUSH(reading->scope, cards->solid, mark_of(character) == MARK_SOLID);
    }
    return cards->solid.count - before;
}

static void read_card(struct reading *reading, struct cards *cards, struct card_text card)
{
    const char *slash = text_find(card.text, "/");
    if (!slash)
        READING_FAIL(
            reading, place_of(reading, card, card.text.start),
            "card %zu: write its left column, a slash and its right column, such as #oo/o##",
            cards->count + 1);
    size_t left = read_column(reading, cards, card, (struct text){card.text.start, slash});
    size_t right = read_column(reading, cards, card, (struct text){slash + 1, card.text.end});
    if (left != right)
        READING_FAIL(reading, place_of(reading, card, card.text.start),
                     "card %zu has columns of unequal height: %zu on the left and %zu on the right",
                     cards->count + 1, left, right);
    if (cards->count && left != cards->height)
        READING_FAIL(reading, place_of(reading, card, card.text.start),
                     "cards must have equal height, but card %zu has %zu position%s a column and "
                     "card 1 has %zu",
                     cards->count + 1, left, plural(left), cards->height);
    cards->height = left;
    if (++cards->count > MAX_FORMULA_VARIABLES || cards->solid.count > MAX_CARD_POSITIONS)
        PUZZLE_FAIL(reading, "the limits are %d cards, and %d positions in all",
                    MAX_FORMULA_VARIABLES, MAX_CARD_POSITIONS);
}

static void *read_json(struct reading *reading)
{
    static const char *const members[] = {"cards", NULL};
    reading_take_json_labels(reading, members);
    const json_t *list = document_require(reading->scope, &reading->document, "cards");
    if (!json_is_array(list))
        READING_FAIL_JSON(reading, list,
                          "\"cards\" must be an array such as [\"#o/oo\",\"o#/##\"]");
    struct cards *cards = NEW(reading->scope, struct cards, 1);
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *card = json_array_get(list, i);
        read_card(reading, cards,
                  (struct card_text){
                      document_string(reading->scope, &reading->document, card, "a card"), card});
    }
    return cards_finish(reading->scope, cards, reading->is_game);
}

static void write_json(const struct writing *writing)
{
    const struct cards *cards = writing->puzzle;
    json_t *list = json_put(writing->scope, writing->object, "cards", json_array());
    struct buffer text = {.scope = writing->scope};
    for (size_t card = 0; card < cards->count; card++) {
        text.bytes.count = 0;
        write_card(&text, cards, card);
        json_push(writing->scope, list, json_of_text(buffer_text(&text)));
    }
}

static const char SEPARATORS[] = " \t,;\"";

/* The next word, with any spaces around its slash. */
static bool take_card(struct text *rest, struct text *card)
{
    if (!text_take_token(rest, SEPARATORS, card))
        return false;
    struct text after = *rest, word;
    while (text_take_token(&after, SEPARATORS, &word) && text_size(*card) > 0 &&
           (card->end[-1] == '/' ? text_size(*card) > 1 && !text_contains(word, '/')
                                 : *word.start == '/' && !text_contains(*card, '/'))) {
        card->end = word.end;
        *rest = after;
    }
    return true;
}

/* A # starts a comment only if it cannot start a card, even one with a slip in it. */
static bool starts_with_card(struct text line)
{
    struct text card;
    size_t marks = 0, others = 0;
    if (!take_card(&line, &card))
        return false;
    bool has_slash = text_contains(card, '/'), has_hole = text_contains(card, 'o');
    for (uint32_t character; text_take_character(&card, &character);)
        *(mark_of(character) != MARK_NONE || character == '/' || character == ' ' ? &marks
                                                                                  : &others) += 1;
    return has_slash ? marks > others : has_hole && !others && marks > 1;
}

static bool take_cards_line(struct text *rest, struct text *line)
{
    while (text_take_line(rest, line)) {
        *line = text_trim(*line);
        if (!text_is_empty(*line) && (starts_with_card(*line) || !text_starts_comment(*line)))
            return true;
    }
    return false;
}

/* A slash in a title is likely to be in a date. */
static bool cannot_be_cards(struct text line)
{
    for (const char *at = line.start; at < line.end; at++)
        if (*at == '/' && (at == line.start || !is_digit((unsigned char)at[-1])))
            return false;
    return !starts_with_card(line);
}

static void *read_text(struct reading *reading)
{
    struct cards *cards = NEW(reading->scope, struct cards, 1);
    int titles = 0;
    for (struct text rest = reading->text, line, key, value, card; take_cards_line(&rest, &line);) {
        bool is_setting = text_split_setting(line, &key, &value);
        if (is_setting && reading_take_label(reading, key, value))
            continue;
        if (is_setting && text_is_name(key, moves_key(!reading->is_game)))
            READING_FAIL(reading, key.start,
                         "only a card-game has a history, and only cards have progress");
        if (!cards->count && cannot_be_cards(line) && titles++ < MAX_TITLE_LINES) {
            if (looks_like_setting(line))
                reading_warn_of_title(reading, line);
            continue;
        }
        while ((!text_starts_comment(text_trim(line)) || starts_with_card(line)) &&
               take_card(&line, &card))
            read_card(reading, cards, (struct card_text){card});
    }
    if (cards->count == 0)
        PUZZLE_FAIL(reading, "there are no cards; write each as left/right, such as #oo/o##");
    return cards_finish(reading->scope, cards, reading->is_game);
}

static void write_text(const struct writing *writing)
{
    const struct cards *cards = writing->puzzle;
    if (cards->count == 0)
        PUZZLE_FAIL(writing->reading, "the text format needs at least one card");
    for (size_t card = 0; card < cards->count; card++) {
        write_card(writing->out, cards, card);
        buffer_add_string(writing->out, "\n");
    }
}

static bool claims_cards(const struct reading *file)
{
    struct text text = file->text;
    struct text line;
    for (int i = 0; i <= MAX_TITLE_LINES && take_cards_line(&text, &line); i++)
        if (starts_with_card(line) && text_contains(line, '/') && *line.start != '/')
            return true;
    return false;
}

const struct format CARDS_JSON = {
    .name = "json", .is_json = true, .members = "cards", .read = read_json, .write = write_json};
const struct format CARDS_TEXT = {.name = "text",
                                  .by_shape = true,
                                  .claims_text = claims_cards,
                                  .read = read_text,
                                  .write = write_text};
const struct format CARD_GAME_TEXT = {.name = "text", .read = read_text, .write = write_text};
