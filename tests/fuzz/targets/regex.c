/* The target for clues. In a crossword of one row whose columns spell a text, verify asks the plain
 * matcher and solve asks the circuits, and the two must agree. */
#include <jansson.h>
#include <utf8proc.h>

#include "../targets.h"

enum { MOST_CELLS = 12 };

/* A clue for each character of the text, whose size becomes that of the characters used. */
static json_t *spell(struct bytes *text)
{
    json_t *columns = allocated(json_array());
    size_t used = 0;
    while (used < text->size && json_array_size(columns) < MOST_CELLS) {
        utf8proc_int32_t character;
        utf8proc_ssize_t size = utf8proc_iterate((const utf8proc_uint8_t *)text->start + used,
                                                 (utf8proc_ssize_t)(text->size - used), &character);
        if (size < 0)
            break;
        json_array_append_new(columns, character > 0x7F
                                           ? json_stringn(text->start + used, (size_t)size)
                                           : json_sprintf("\\x%02x", (unsigned)character));
        used += (size_t)size;
    }
    text->size = used;
    return columns;
}

static char *dump(json_t *value)
{
    char *text = json_dumps(value, JSON_COMPACT);
    json_decref(value);
    return text;
}

void fuzz_regex(struct bytes input)
{
    struct bytes clue = take_part(&input), text = input.size ? input : bytes_of("ab");
    json_t *columns = spell(&text);
    char *puzzle = dump(json_pack("{s:s,s:[s%],s:o}", "type", "regex-crossword", "rows", clue.start,
                                  clue.size, "columns", columns));
    char *grid = dump(json_pack("[s%]", text.start, text.size));
    if (puzzle && grid) {
        struct bytes solution = bytes_of(grid);
        gadgetry_status matched = status_of("verify", "json", bytes_of(puzzle), &solution);
        gadgetry_status solved = status_of("solve", "", bytes_of(puzzle), NULL);
        require(matched == solved || matched == GADGETRY_UNKNOWN || solved == GADGETRY_UNKNOWN,
                "the matcher and the solver agree", puzzle);
    }
    free(puzzle);
    free(grid);
}
