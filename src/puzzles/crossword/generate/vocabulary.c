/* The words that clues use: those of the setter's theme, or of one of our own. */
#include <utf8proc.h>

#include "io/title_lines.h"
#include "puzzles/crossword/generate/clues.h"

static const char *const OWN_THEMES[] = {
    "wren heron tern raven crane owl robin lark swan dove kite rook stork teal egret eagle hen "
    "nest "
    "beak talon perch roost",
    "rain snow sleet hail mist storm frost cloud gale sun wind ice thaw heat drift shower dew haze "
    "breeze chill",
    "oak elm ash pine cedar alder larch birch maple aspen fir lime pear root bark leaf acorn resin "
    "cone timber",
    "tide reef coral shore sail mast oar crab seal eel kelp wave pier sand cove shell anchor inlet "
    "prawn stern",
    "note chord tempo scale harp lute horn oboe reed alto tenor drum tune opera rest aria piano "
    "organ viola choir",
    "star comet orbit moon mars saturn earth nova solar lunar ring dust probe meteor crater polar "
    "venus titan",
    "bread toast rice oat pasta lemon melon pear onion leek bean salt honey cream tea roast stew "
    "pie scone tart",
    "train rail tram road lane route ferry canal coach cart plane port map mile trail inn ticket "
    "depot ride tour",
};

static const char SEPARATORS[] = " \t,;|[]\"";

/* The word's letter in the palette: as it is, in the other case, or without its accent. 0 if there
 * is none. */
static uint32_t letter_for(const struct clue_style *style, uint32_t character)
{
    utf8proc_int32_t bare[4] = {(utf8proc_int32_t)character};
    for (int round = 0; round < 2; round++) {
        utf8proc_int32_t forms[] = {utf8proc_toupper(bare[0]), utf8proc_tolower(bare[0])};
        bool are_capitals_rare = !letter_set(style, 'Q') && letter_set(style, 'q');
        for (int i = 0; i < 2; i++)
            if (letter_set(style, (uint32_t)forms[i ^ are_capitals_rare]))
                return (uint32_t)forms[i ^ are_capitals_rare];
        utf8proc_decompose_char(bare[0], bare, COUNT_OF(bare), UTF8PROC_DECOMPOSE, NULL);
    }
    return 0;
}

/* Leaves out hyphens and the like. Returns a letter that the palette lacks, or 0. */
static uint32_t read_word(const struct clue_style *style, struct text text, struct word *word)
{
    *word = (struct word){{0}};
    for (uint32_t character; text_take_character(&text, &character);) {
        if (!is_letter(character) && !(is_digit(character) && letter_set(style, character)))
            continue;
        uint32_t letter = letter_for(style, character);
        if (!letter)
            return character;
        if (word->length < MAX_WORD_LENGTH)
            word->letters[word->length] = letter;
        word->length++;
        word->set |= letter_set(style, letter);
    }
    return 0;
}

/* Several words above a list that has one a line, or a heading with a colon. */
static bool cannot_be_words(struct scope *scope, struct text line, struct text rest)
{
    (void)scope;
    struct text next, word;
    return line.end[-1] == ':' ||
           (text_contains(line, ' ') && !text_contains(line, ',') && is_prose(line) &&
            text_take_content_line(&rest, &next) && text_take_token(&next, SEPARATORS, &word) &&
            !text_take_token(&next, SEPARATORS, &word));
}

/* Of a long list, it keeps a random sample. */
static void add_words(struct clue_style *style, const struct source *theme, bool must_fit)
{
    struct scope *scope = style->generation->scope;
    struct text rest = past_title(theme->text), line, token;
    take_titles(scope, &rest, cannot_be_words);
    uint32_t seen = 0;
    while (text_take_content_line(&rest, &line)) {
        while (text_take_token(&line, SEPARATORS, &token) && *token.start != '#') {
            struct word word;
            uint32_t foreign = read_word(style, token, &word);
            scope_tick(scope, 20 * text_size(token));
            if (foreign && must_fit)
                SOURCE_FAIL(scope, theme, token.start,
                            "the word \"%.*s\" is in another alphabet than the puzzle, which has A "
                            "to Z; give its letters with --alphabet",
                            TEXT_ARGUMENTS(token));
            if (foreign || word.length < 2 || word.length > MAX_WORD_LENGTH)
                continue;
            uint32_t place = seen++ < MAX_WORDS ? seen - 1 : draw(style->generation, 0, seen - 1);
            if (place == style->words.count && place < MAX_WORDS)
                ARRAY_PUSH(scope, style->words, word);
            else if (place < MAX_WORDS)
                style->words.items[place] = word;
        }
    }
}

void choose_words(struct clue_style *style, bool is_given)
{
    struct generation *generation = style->generation;
    const struct source *theme = generation->theme;
    struct source own = {"", text_of(OWN_THEMES[draw(generation, 0, COUNT_OF(OWN_THEMES) - 1)])};
    add_words(style, theme ? theme : &own, theme && !is_given);
    if (theme && style->words.count == 0)
        SOURCE_FAIL(generation->scope, theme, theme->text.start,
                    "the theme has no word of 2 to %d letters%s", MAX_WORD_LENGTH,
                    is_given ? " that the puzzle's alphabet can spell" : "");
    /* The words' letters are the commoner, so that the grid suits them. */
    for (size_t i = 0; i < style->palette.count; i++)
        if (style->filler >> i & 1)
            ARRAY_PUSH(generation->scope, style->bag, style->palette.items[i]);
    for (size_t i = 0; i < style->words.count; i++)
        for (uint32_t j = 0; j < style->words.items[i].length; j++)
            ARRAY_PUSH(generation->scope, style->bag, style->words.items[i].letters[j]);
}
