#include "puzzles/aig/runs.h"

#include "puzzles/aig/simulator.h"

/* Stands for a vector of no bits, where an empty one could not be seen. */
static const char NO_BITS[] = "-";

/* A witness has an x where any value will do. That is read as 0, or as a latch's reset value. */
static const char *grounded(struct scope *scope, struct text bits, const char *defaults)
{
    if (text_equals(bits, text_of(NO_BITS)))
        return "";
    char *copy = scope_string(scope, bits.start, text_size(bits));
    size_t known = strlen(defaults);
    for (size_t i = 0; i < text_size(bits); i++)
        if (copy[i] == 'x' || copy[i] == 'X')
            copy[i] = (char)(i < known ? defaults[i] : '0');
        else if (copy[i] == '\0')
            copy[i] = '?';
    scope_tick(scope, 20 + text_size(bits));
    return copy;
}

static void read_json(struct scope *scope, const struct document *document, struct aig_run *run)
{
    const json_t *root = document->root, *initial = json_object_get(root, "initial"),
                 *inputs = json_is_array(root) ? root : json_object_get(root, "inputs");
    if (!json_is_array(inputs))
        DOCUMENT_FAIL(scope, document, root,
                      "a run is such as {\"initial\":\"01\",\"inputs\":[\"1\",\"0\"]}");
    if (initial)
        run->initial =
            grounded(scope, document_string(scope, document, initial, "\"initial\""), run->initial);
    for (size_t i = 0; i < json_array_size(inputs); i++)
        ARRAY_PUSH(scope, run->inputs,
                   grounded(scope,
                            document_string(scope, document, json_array_get(inputs, i),
                                            "a cycle's inputs"),
                            ""));
}

static bool is_witness_comment(struct text line)
{
    return !text_is_empty(line) && (*line.start == 'c' || *line.start == '#');
}

/* After its lines "1" and "b0": the start, a line for each cycle, and a dot. A line may be empty,
 * which is the one way to write a vector of no bits. */
static void read_witness(struct scope *scope, const struct aig *aig,
                         const struct attachment *attachment, struct text rest, struct aig_run *run)
{
    bool has_start = false;
    for (struct text line; text_take_line(&rest, &line);) {
        line = text_trim(line);
        if (text_equals(line, text_of(".")))
            return;
        if (is_witness_comment(line) ||
            (text_is_empty(line) && aig_count(aig, has_start ? AIG_INPUTS : AIG_LATCHES)))
            continue;
        if (has_start)
            ARRAY_PUSH(scope, run->inputs, grounded(scope, line, ""));
        else
            run->initial = grounded(scope, line, run->initial);
        has_start = true;
    }
    SOURCE_FAIL(scope, attachment->source, text_trim_end(attachment->text).end,
                "the witness is cut short: it must end with a line that has only a dot");
}

/* Takes a witness's first two lines. */
static bool take_witness_heading(struct scope *scope, const struct source *source,
                                 struct text *text)
{
    struct text rest = *text, status = {0}, line, word;
    while (text_take_content_line(&rest, &line) &&
           (text_size(status) != 1 || !is_digit((unsigned char)*status.start) ||
            *line.start != 'b' || text_size(line) < 2 || !is_digit((unsigned char)line.start[1])))
        status = is_witness_comment(line) ? status : line;
    if (text_is_empty(rest) || !status.start)
        return false;
    if (*status.start != '1')
        SOURCE_FAIL(scope, source, status.start, "this witness has no run: its status is %c",
                    *status.start);
    for (struct text names = line; !text_take_word(&names, &word) || !text_is_name(word, "b0");)
        if (text_is_empty(names))
            SOURCE_FAIL(scope, source, line.start,
                        "this witness is not for b0, the first property");
    *text = rest;
    return true;
}

/* "initial: 01", and then vectors, each perhaps after a label such as "cycle 3:". */
static void read_lines(struct scope *scope, const struct attachment *attachment,
                       struct aig_run *run)
{
    struct text rest = attachment->text, line, key, value, word;
    bool has_any = false;
    for (int titles = 0; text_take_content_line(&rest, &line);) {
        bool is_labelled = text_split_setting(line, &key, &value),
             is_start = is_labelled && text_is_among(key, "initial start");
        if (!is_start && !(is_labelled && text_take_prefix(&key, "cycle")))
            value = line;
        if (!has_any && !is_start &&
            (text_is_empty(value) || !strchr("01xX-", *value.start) || is_result_heading(line)) &&
            titles++ < MAX_TITLE_LINES)
            continue;
        while (text_take_token(&value, " \t,;", &word) && *word.start != '#') {
            if (strspn(word.start, "01xX-") < text_size(word))
                SOURCE_FAIL(scope, attachment->source, word.start,
                            "expected a 0 or a 1 for each input, not \"%.*s\"",
                            TEXT_ARGUMENTS(word));
            if (is_start)
                run->initial = grounded(scope, word, run->initial);
            else
                ARRAY_PUSH(scope, run->inputs, grounded(scope, word, ""));
        }
        has_any = true;
    }
    if (!has_any)
        SOURCE_FAIL(scope, attachment->source, attachment->text.start,
                    "there is no run here: expected an AIGER witness, or the inputs of each cycle");
}

struct aig_run run_read(struct scope *scope, const struct aig *aig,
                        const struct attachment *attachment)
{
    struct aig_run run = {aig_reset_state(scope, aig)};
    const struct document *document = attachment_only_solution(scope, attachment);
    struct text rest = attachment->text;
    if (document)
        read_json(scope, document, &run);
    else if (take_witness_heading(scope, attachment->source, &rest))
        read_witness(scope, aig, attachment, rest, &run);
    else
        read_lines(scope, attachment, &run);
    return run;
}

json_t *run_json(struct scope *scope, const struct aig_run *run)
{
    json_t *object = json_owned(scope, json_pack("{s:s}", "initial", run->initial)),
           *inputs = json_put(scope, object, "inputs", json_array());
    for (size_t i = 0; i < run->inputs.count; i++)
        json_push(scope, inputs, json_string(run->inputs.items[i]));
    return json_incref(object);
}

void report_run(struct report *report, const struct aig *aig, const struct aig_run *run)
{
    struct scope *scope = report->scope;
    size_t cycles = run->inputs.count;
    report_number(report, "cycles", (int64_t)cycles);
    report_headline(report, " in %zu cycle%s", cycles, plural(cycles));
    if (report_is_json(report)) {
        json_put(scope, report->members, "solution", run_json(scope, run));
        return;
    }
    signal_array inputs = aig_signals(scope, aig, AIG_INPUTS),
                 latches = aig_signals(scope, aig, AIG_LATCHES);
    struct simulator simulator = simulator_make(scope, aig, run->initial);
    report_print(report, "  initial: %s\n", *run->initial ? run->initial : NO_BITS);
    for (size_t cycle = 0; cycle < cycles; cycle++) {
        const char *bits = run->inputs.items[cycle];
        report_print(report, "  cycle %zu: %s  #", cycle, *bits ? bits : NO_BITS);
        write_signals(&report->body, inputs, bits);
        write_signals(&report->body, latches, simulator.state);
        report_print(report, "\n");
        simulator_step(&simulator, bits);
    }
}
