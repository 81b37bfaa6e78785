#include "api/input/solution_file.h"

#include <stdlib.h>
#include <string.h>

#include "base/containers/sorted_set.h"

struct loading {
    const struct input *input;
    struct loaded_attachment *loaded;
};

static int compare_values(const void *first, const void *second)
{
    const struct attached_value *a = first, *b = second;
    if (a->index != b->index)
        return a->index < b->index ? -1 : 1;
    return (a->order > b->order) - (a->order < b->order);
}

static void parse_first_value(struct scope *scope, void *argument)
{
    const struct document *unparsed = argument;
    struct text rest = unparsed->text, value = rest;
    json_take_value(&rest, &value);
    document_parse(scope, unparsed->source, value);
}

/* A grid typed as text may start with a bracket too. It then neither parses nor says "solution". */
static bool is_json(struct scope *scope, const struct source *source, struct text text, bool is_top)
{
    if (*text.start != '{' && *text.start != '[')
        return false;
    /* What solve prints starts with the puzzle's name, which may be "[1] Easy". */
    struct text rest = text, first;
    if (json_take_value(&rest, &first) && text_take_line(&rest, &first) && is_result_heading(first))
        return false;
    if (json_is_likely(text) &&
        (strstr(text.start, "\"solution\"") || strstr(text.start, "\"strategy\"")))
        return true;
    struct scope *scratch = scope_open(scope);
    bool parses = scope_try_input(scratch, parse_first_value, &(struct document){source, text});
    scope_close(scratch);
    return parses && (text_contains(text, '"') || strstr(text.start, "null") ||
                      (is_top && text_contains(text, ',')));
}

/* From where the JSON starts, past any title; or empty if the operand is plain text. */
static struct text find_json(struct scope *scope, const struct source *source, struct text rest)
{
    struct text line;
    for (int i = 0; i <= MAX_TITLE_LINES && text_take_content_line(&rest, &line); i++) {
        struct text data = text_trim((struct text){line.start, rest.end});
        if (is_json(scope, source, data, i == 0))
            return data;
        if (is_result_heading(line))
            break;
    }
    return text_of("");
}

/* If more than comments follow the value they stay with it, for the parser to object to. */
static struct text without_final_comments(struct text text)
{
    struct text rest = text, value, line;
    return json_take_value(&rest, &value) && !text_take_content_line(&rest, &line) ? value : text;
}

static bool is_result(const struct options *options, struct text object)
{
    (void)options;
    return json_has_any_member(object, "solution status winner strategy inputs");
}

static void load(struct scope *scope, void *argument)
{
    const struct loading *loading = argument;
    struct loaded_attachment *loaded = loading->loaded;
    loaded->source = input_read(scope, loading->input);
    loaded->text = past_title(loaded->source.text);
    struct text text = find_json(scope, &loaded->source, loaded->text), first;
    if (text_is_empty(text))
        return;

    text_array texts = {0};
    struct text members = {text.start + 1, text.end}, found;
    bool lists_results =
        json_take_value(&members, &first) &&
        (json_find_member(first, "solution", &found) || json_find_member(first, "status", &found));
    if (*text.start == '[' && !lists_results)
        ARRAY_PUSH(scope, texts, without_final_comments(text)); /* a bare solution */
    else
        input_split_json(scope, &loaded->source, text, is_result, NULL, &texts);
    for (size_t i = 0; i < texts.count; i++) {
        struct attached_value value = {texts.items[i], i, i};
        struct text index;
        value.states_index =
            json_find_member(value.text, "index", &index) && text_to_number(index, &value.index);
        if (!value.states_index)
            value.index = i;
        ARRAY_PUSH(scope, loaded->values, value);
    }
    if (texts.count > 1)
        qsort(loaded->values.items, texts.count, sizeof *loaded->values.items, compare_values);
}

void attachment_load(struct scope *scope, const struct input *input,
                     struct loaded_attachment *loaded)
{
    *loaded = (struct loaded_attachment){input->name};
    if (!scope_try(scope, load, &(struct loading){input, loaded}))
        loaded->failure = scope->task->failure;
}

static size_t first_value_for(const struct loaded_attachment *loaded, uint64_t index)
{
    size_t at;
    BINARY_SEARCH(at, 0, loaded->values.count, loaded->values.items[at].index >= index);
    return at;
}

/* The member "solution" of a result, or "counterexample" of an analysis. Or the value itself, if it
 * is a bare array, a game's or a run. */
static struct document solution_in(struct scope *scope, const struct source *source,
                                   struct text text, json_t **result)
{
    struct document document = document_parse(scope, source, text);
    *result = document.root;
    if (!json_is_object(document.root) ||
        (!document_member(&document, "solution") &&
         (document_member(&document, "winner") || document_member(&document, "strategy") ||
          json_is_array(document_member(&document, "inputs")))))
        return document;
    json_t *status = document_member(&document, "status");
    const char *member =
        document_member(&document, "counterexample") ? "counterexample" : "solution";
    if (json_is_string(status) && !document_member(&document, member))
        DOCUMENT_FAIL(scope, &document, status,
                      "this result has no solution: its status is \"%s\"%s",
                      json_string_value(status),
                      json_object_get(document_member(&document, "proof"), "states")
                          ? "; to check its proof, give the file of states that it names"
                          : "");
    json_t *solution = document_require(scope, &document, member);
    document.text.start = document_find(&document, solution);
    document.root = solution;
    return document;
}

/* The figures and claims in the line with which `solve` starts an answer, under their names in
 * JSON. Of two with one name the first counts: the other is a lower bound. */
static json_t *figures_in_heading(struct scope *scope, struct text text)
{
    static const char *const names[][2] = {{"moves", "move moves"},
                                           {"steps", "step steps"},
                                           {"words", "word words"},
                                           {"cycles", "cycle cycles"}};
    json_t *figures = json_owned(scope, json_object());
    struct text line, word, before = text_of("");
    for (int i = 0; !text_take_content_line(&text, &line) || !is_result_heading(line); i++)
        if (i == MAX_TITLE_LINES)
            return figures;
    for (const char *status;
         (status = text_find(line, "solved")) != NULL;) /* past the puzzle's name */
        line.start = status + 1;
    if (text_find(line, "unique"))
        json_put(scope, figures, "unique", json_boolean(!text_find(line, "not unique")));
    if (text_find(line, " possible"))
        json_put(scope, figures, "optimal", json_true());
    if (text_find(line, "at least"))
        json_put(scope, figures, "lower_bound", json_true());
    for (uint64_t number; text_take_token(&line, " ,:()", &word); before = word) {
        if (text_is_name(before, "scoring") && text_to_number(word, &number))
            json_put(scope, figures, "score", json_integer((json_int_t)number));
        for (size_t i = 0; i < COUNT_OF(names); i++)
            if (text_is_among(word, names[i][1]) && text_to_number(before, &number) &&
                !json_object_get(figures, names[i][0]))
                json_put(scope, figures, names[i][0], json_integer((json_int_t)number));
    }
    return figures;
}

struct attachment attachment_for(struct scope *scope, const struct loaded_attachment *loaded,
                                 size_t index, bool only)
{
    if (loaded->failure.kind != FAILURE_NONE) {
        scope->task->failure = loaded->failure;
        scope_rethrow(scope);
    }
    const struct source *source = &loaded->source;
    struct attachment attachment = {source, loaded->text};
    size_t first = first_value_for(loaded, index), end = first_value_for(loaded, index + 1);
    size_t count = loaded->values.count;
    if (only && count && loaded->values.items[0].index == ARRAY_LAST(loaded->values).index)
        first = 0, end = count;
    if (first == end && (count || !only))
        SOURCE_FAIL(scope, source, source->text.start,
                    count
                        ? "there is nothing here for puzzle %zu"
                        : "there are several puzzles, and this does not say that it is for "
                          "puzzle %zu; choose one with --index, or give the output of solve --json",
                    index);
    for (size_t i = first; i < end; i++)
        ARRAY_PUSH(scope, attachment.solutions,
                   solution_in(scope, source, loaded->values.items[i].text, &attachment.result));
    if (count == 0)
        attachment.result = figures_in_heading(scope, loaded->text);
    return attachment;
}

void attachment_split_arrays(struct scope *scope, struct loaded_attachment *loaded)
{
    if (loaded->values.count != 1 || *loaded->values.items[0].text.start != '[')
        return;
    struct text all = loaded->values.items[0].text, rest = all, line, value;
    if (!text_take_content_line(&rest, &line) || !json_take_value(&line, &value) ||
        !text_take_content_line(&rest, &line) || *line.start != '[')
        return;
    loaded->values.count = 0;
    for (size_t i = 0; text_take_content_line(&all, &line); i++)
        ARRAY_PUSH(scope, loaded->values, (struct attached_value){line, i, i});
}

/* The index that all the values with one agree on, or else `index`. */
static uint64_t agreed_index(const struct loaded_attachment *loaded, uint64_t index)
{
    const struct attached_value *stating = NULL;
    for (size_t i = 0; i < loaded->values.count; i++) {
        const struct attached_value *value = &loaded->values.items[i];
        if (value->states_index && stating && stating->index != value->index)
            return index;
        stating = value->states_index ? value : stating;
    }
    return stating ? stating->index : index;
}

static int compare_orders(const void *first, const void *second)
{
    const struct attached_answer *a = first, *b = second;
    return (a->value->order > b->value->order) - (a->value->order < b->value->order);
}

void attachment_list_answers(struct scope *scope, const struct loaded_attachment *loaded,
                             size_t index, bool only, bool is_alone, attached_answer_array *answers)
{
    size_t count = loaded->values.count, before = answers->count;
    if (count == 0 || loaded->failure.kind != FAILURE_NONE) {
        ARRAY_PUSH(scope, *answers, (struct attached_answer){loaded});
        return;
    }
    const struct attached_value *values = loaded->values.items;
    uint64_t wanted = is_alone ? agreed_index(loaded, index)
                      : only && values[0].index == values[count - 1].index ? values[0].index
                                                                           : index;
    for (size_t i = is_alone ? 0 : first_value_for(loaded, wanted);
         i < count && (is_alone || values[i].index == wanted); i++)
        if (values[i].index == wanted || !values[i].states_index)
            ARRAY_PUSH(scope, *answers, (struct attached_answer){loaded, &values[i]});
    if (answers->count > before)
        qsort(answers->items + before, answers->count - before, sizeof *answers->items,
              compare_orders);
}

struct attachment attachment_of_value(struct scope *scope, const struct loaded_attachment *loaded,
                                      const struct attached_value *value)
{
    struct attachment attachment = {&loaded->source, loaded->text};
    ARRAY_PUSH(scope, attachment.solutions,
               solution_in(scope, &loaded->source, value->text, &attachment.result));
    return attachment;
}
