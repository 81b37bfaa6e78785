#include "framework/report.h"

#include <assert.h>

void report_flag(struct report *report, const char *name, bool value)
{
    if (report_is_json(report))
        json_put(report->scope, report->members, name, json_boolean(value));
}

void report_number(struct report *report, const char *name, int64_t value)
{
    if (report_is_json(report))
        json_put(report->scope, report->members, name, json_integer(value));
}

void report_string(struct report *report, const char *name, struct text value)
{
    if (report_is_json(report))
        json_put(report->scope, report->members, name, json_of_text(value));
}

json_t *report_array(struct report *report, const char *name)
{
    return json_put(report->scope, report->members, name, json_array());
}

void report_headline(struct report *report, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (!report_is_json(report) && !report->is_silent)
        buffer_print_list(&report->headline, format, arguments);
    va_end(arguments);
    if (report->headline.bytes.count)
        mask_controls(report->headline.bytes.items);
}

void report_print(struct report *report, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (!report_is_json(report) && !report->is_silent)
        buffer_print_list(&report->body, format, arguments);
    va_end(arguments);
}

void report_paint(const struct report *report, struct buffer *out, enum colour colour,
                  struct text text)
{
    static const char *const codes[] = {
        [COLOUR_GOOD] = "1;34", [COLOUR_BAD] = "1;31",      [COLOUR_DOUBTFUL] = "1;33",
        [COLOUR_FAINT] = "2",   [COLOUR_TARGET] = "1;7;31", [COLOUR_ACROSS] = "36",
        [COLOUR_DOWN] = "33"};
    bool paints = report->is_coloured && colour != COLOUR_PLAIN && !text_is_empty(text);
    if (paints)
        buffer_print(out, OWN_ESCAPE "[%sm", codes[colour]);
    buffer_add(out, text);
    buffer_add_string(out, paints ? OWN_ESCAPE "[0m" : "");
}

void report_message(struct report *report, const char *message)
{
    report_string(report, "message", text_of(message));
    report_headline(report, ": %s", message);
}

void report_verdict(struct report *report, const char *fault)
{
    report->status = fault ? STATUS_INVALID : STATUS_VALID;
    report_flag(report, "valid", !fault);
    if (fault)
        report_message(report, fault);
}

void report_grade(struct report *report, struct fault fault, double closeness)
{
    enum { GRADES = 10000 };
    static const char *const names[] = {
        [FAULT_UNREADABLE] = "unreadable",         [FAULT_WRONG_SHAPE] = "wrong_shape",
        [FAULT_UNKNOWN_SYMBOL] = "unknown_symbol", [FAULT_CONFLICT] = "conflict",
        [FAULT_INCOMPLETE] = "incomplete",         [FAULT_UNSATISFIED] = "unsatisfied",
        [FAULT_ILLEGAL_MOVE] = "illegal_move",     [FAULT_TOO_MANY_MOVES] = "too_many_moves",
        [FAULT_NOT_A_WORD] = "not_a_word",         [FAULT_REPEATED_WORD] = "repeated_word",
        [FAULT_DISCONNECTED] = "disconnected",     [FAULT_BELOW_GOAL] = "below_goal",
        [FAULT_WRONG_WINNER] = "wrong_winner",     [FAULT_LOSING_MOVE] = "losing_move",
        [FAULT_FALSE_CLAIM] = "false_claim",
    };
    report_verdict(report, fault.message);
    if (!report_wants_closeness(report, fault))
        return;
    assert(fault.code >= FAULT_UNREADABLE && fault.code < COUNT_OF(names));
    /* A share such as 0.29 is a little less than that in binary. */
    int grade = (int)MIN(MAX(closeness, 0) * GRADES + 1e-6, GRADES - 1);
    report_string(report, "fault", text_of(names[fault.code]));
    json_put(report->scope, report->members, "closeness", json_real((double)grade / GRADES));
}

void report_unreadable(struct report *report, const struct failure *failure)
{
    report_clear(report);
    report_grade(report, (struct fault){FAULT_UNREADABLE, failure->message}, 0);
    report_number(report, "line", (int64_t)failure->line);
    report_number(report, "column", (int64_t)failure->column);
}

void report_comment(struct report *report, const char *format, ...)
{
    if (report_is_json(report))
        return;
    va_list arguments;
    va_start(arguments, format);
    buffer_add_string(&report->body, report->is_for_competition ? "c " : "  # ");
    buffer_print_list(&report->body, format, arguments);
    va_end(arguments);
    buffer_add_string(&report->body, "\n");
}

void report_optimality(struct report *report, bool optimal, int64_t figure)
{
    report_flag(report, "optimal", optimal);
    report->claims_optimum = optimal;
    report->optimum = figure;
}

void report_uniqueness(struct report *report, bool unique)
{
    report->claims_unique = unique;
    report_flag(report, "unique", unique);
    report_headline(report, unique ? ", unique" : ", not unique");
}

void report_begin_step(struct report *report, size_t number)
{
    report->status = STATUS_SOLVED;
    if (!report->is_walkthrough)
        return;
    report_number(report, "step", (int64_t)number);
    report_headline(report, ": step %zu", number);
}

bool report_end_step(struct report *report)
{
    if (report->is_walkthrough)
        report_send(report);
    return report->is_walkthrough;
}

void report_send(struct report *report)
{
    report->send(report);
    report_clear(report);
}

void report_clear(struct report *report)
{
    report->status = STATUS_NONE;
    report->is_verbatim = false;
    report->headline.bytes.count = report->body.bytes.count = 0;
    if (report_is_json(report))
        json_object_clear(report->members);
}
