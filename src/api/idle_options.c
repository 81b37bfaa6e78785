#include "api/idle_options.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "api/option_table.h"
#include "api/registry.h"

/* A file whose type is not known gets an error of its own, and no warning. */
static bool is_used(const char *name, const void *argument)
{
    const struct job_subject *job = argument;
    const struct options *options = job->options;
    if (job->made)
        return type_uses_option(job->made, job->command, name);
    if (options->via && job->command == COMMAND_PLAY && strcmp(name, "any") == 0)
        return type_uses_option(type_named(text_of(options->via)), job->command, name);
    for (const struct loaded_input *input = job->inputs; input < job->inputs + job->input_count;
         input++) {
        if (input->failure.kind != FAILURE_NONE ||
            (input->format && input->format->option && strcmp(input->format->option, name) == 0))
            return true;
        for (size_t i = 0; i < (input->type ? 1 : input->entries.count); i++) {
            const struct puzzle_type *type = input_entry_type(input, options, i);
            if (!type || type_uses_option(type, job->command, name))
                return true;
        }
    }
    return false;
}

const char *idle_option_messages(struct scope *scope, struct job_subject subject)
{
    struct buffer messages = {.scope = scope};
    if (!subject.options->quiet)
        options_warn_of_idle(&messages, subject.options, subject.command, is_used, &subject);
    return buffer_string(&messages);
}

int idle_warning_receive(const gadgetry_result *result, void *user)
{
    struct idle_warning *warning = user;
    gadgetry_result warned = *result;
    char *joined = NULL;
    if (*warning->messages && result->channel == GADGETRY_OUTPUT &&
        asprintf(&joined, "%s%s", warning->messages, result->messages) >= 0) {
        warned.messages = joined;
        warning->messages = "";
    }
    bool declined = !deliver(warning->outlet, warned);
    if (warned.messages == joined)
        free(joined);
    return declined;
}
