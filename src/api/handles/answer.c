/* Answers. They are made when a call is nearly over, so they belong to no scope. */
#include <stdlib.h>
#include <string.h>

#include "api/handles/handle.h"
#include "api/run_puzzle.h"

struct gadgetry_answer {
    gadgetry_status status;
    json_t *members; /* may be null */
    gadgetry_answer *next;
    char text[];
};

gadgetry_answer *answer_of_text(struct scope *scope, gadgetry_status status, struct text text)
{
    gadgetry_answer *answer = malloc(sizeof *answer + text_size(text) + 1);
    if (!answer)
        scope_stop(scope, FAILURE_MEMORY);
    *answer = (gadgetry_answer){status};
    memcpy(answer->text, text.start, text_size(text));
    answer->text[text_size(text)] = '\0';
    return answer;
}

gadgetry_answer *answer_of_report(const struct report *report)
{
    struct scope *scope = scope_open_exempt(report->scope);
    struct buffer text = {.scope = scope};
    json_write(&text, report->members);
    buffer_escape_controls(&text);
    gadgetry_answer *answer =
        answer_of_text(scope, STATUSES[report->status].code, buffer_text(&text));
    answer->members = json_incref(report->members);
    scope_close(scope);
    return answer;
}

gadgetry_answer **answer_link(gadgetry_answer *answer)
{
    return &answer->next;
}

gadgetry_status gadgetry_answer_status(const gadgetry_answer *answer)
{
    return answer->status;
}

const char *gadgetry_answer_text(const gadgetry_answer *answer)
{
    return answer->text;
}

const char *gadgetry_answer_string(const gadgetry_answer *answer, const char *member)
{
    return json_string_value(json_object_get(answer->members, member));
}

double gadgetry_answer_number(const gadgetry_answer *answer, const char *member, double otherwise)
{
    const json_t *value = json_object_get(answer->members, member);
    return json_is_number(value) ? json_number_value(value) : otherwise;
}

int gadgetry_answer_is(const gadgetry_answer *answer, const char *member)
{
    return json_is_true(json_object_get(answer->members, member));
}

const gadgetry_answer *gadgetry_answer_next(const gadgetry_answer *answer)
{
    return answer->next;
}

void gadgetry_answer_free(gadgetry_answer *answer)
{
    while (answer) {
        gadgetry_answer *next = answer->next;
        json_decref(answer->members);
        free(answer);
        answer = next;
    }
}
