/* The frame of a driver: it answers each line of JSON on standard input with one on standard
 * output. A line that the library refuses is answered with {"error": message}. */
#ifndef TESTS_DRIVER_H
#define TESTS_DRIVER_H

#include <stdio.h>
#include <stdlib.h>

#include "framework/puzzle_type.h"

/* The driver defines this. It fills in `answer`, an object. */
static void answer_line(struct reading *reading, json_t *answer);

struct driver_line {
    struct source source;
    json_t *answer;
};

static void driver_run_line(struct scope *scope, void *argument)
{
    struct driver_line *line = argument;
    static const struct options options = {.quiet = true};
    struct reading reading = {scope, &options, &line->source, line->source.text.start,
                              line->source.text};
    reading.document = document_parse(scope, &line->source, line->source.text);
    answer_line(&reading, line->answer);
}

int main(void)
{
    char *text = NULL;
    size_t capacity = 0;
    while (getline(&text, &capacity, stdin) > 0) {
        struct budget budget = {0};
        struct task task;
        task_begin(&task, &budget);
        struct scope scope = {.task = &task};
        struct driver_line line = {{"-", text_of(text)}, json_object()};
        if (!scope_try(&scope, driver_run_line, &line))
            json_object_set_new(line.answer, "error", json_string(task.failure.message));
        json_dumpf(line.answer, stdout, JSON_COMPACT);
        putchar('\n');
        json_decref(line.answer);
        scope_clear(&scope);
    }
    free(text);
    return 0;
}

#endif
