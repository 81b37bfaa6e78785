/* Finding the rows of a picture among a file's lines, or in JSON. */
#include "puzzles/rush/formats/ascii_board.h"

bool take_picture_line(struct text *rest, struct text *line)
{
    while (text_take_line(rest, line)) {
        *line = text_trim(*line);
        if (!is_blank_row(*line) && (!text_starts_comment(*line) || is_picture_row(*line)))
            return true;
    }
    return false;
}

/* Such as "..B .C", or a row with a remark after it. */
static bool starts_with_cells(struct text line)
{
    struct text word;
    return text_take_word(&line, &word) && is_picture_row(word) &&
           (*word.start == '.' || text_find(word, "..") ||
            (text_contains(word, '.') && text_size(word) > 3 && !has_lower_case(word)));
}

/* As a row, "Monday" would start with a vertical car, which would go on in the row below. */
static bool is_caption(struct text line, struct text rest)
{
    struct text below;
    return is_capitalised(line) && take_picture_line(&rest, &below) &&
           *below.start != *line.start && text_size(below) != text_size(line);
}

bool cannot_be_row(struct text line, struct text rest)
{
    struct text word;
    size_t words = 0, longest = 0;
    for (struct text left = line; text_take_word(&left, &word); words++)
        longest = MAX(longest, text_character_count(word));
    if (is_picture_row(line))
        return is_caption(line, rest);
    return has_title_shape(line, longest > 2 && !starts_with_cells(line) ? words : 1);
}

picture picture_of_json(struct reading *reading, const json_t *board)
{
    struct scope *scope = reading->scope;
    const struct document *document = &reading->document;
    picture rows = {0};
    if (json_is_string(board)) {
        struct picture_row line = {document_string(scope, document, board, "\"board\""), board};
        if (!picture_of_square(scope, line, &rows))
            READING_FAIL_JSON(
                reading, board,
                "a board in one string must be square; give any other as an array of rows");
    } else if (!json_is_array(board)) {
        READING_FAIL_JSON(reading, board, "\"board\" must be an array of rows");
    }
    for (size_t i = 0; i < json_array_size(board); i++) {
        const json_t *row = json_array_get(board, i);
        ARRAY_PUSH(scope, rows,
                   (struct picture_row){document_string(scope, document, row, "a row"), row});
    }
    return rows;
}
