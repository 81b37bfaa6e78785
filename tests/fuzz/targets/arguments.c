/* The target for the command's own parser of arguments, which is compared with a plain one. */
#include "../../../cli/arguments.h"
#include "../targets.h"

enum { MOST_WORDS = 32 };

static bool takes_value(const char *word)
{
    const gadgetry_description *option;
    for (size_t owner = 0; owner == 0 || gadgetry_describe_command(owner - 1); owner++) {
        const char *command = owner ? gadgetry_describe_command(owner - 1)->name : NULL;
        for (size_t i = 0; (option = gadgetry_describe_option(command, i)) != NULL; i++)
            if (strncmp(word, "--", 2) == 0 && strcmp(word + 2, option->name) == 0)
                return *option->arguments;
    }
    return strcmp(word, "-o") == 0;
}

static size_t count_operands(int count, char **words)
{
    size_t operands = 0;
    bool options_ended = false;
    for (int i = 1; i < count; i++) {
        if (options_ended || words[i][0] != '-' || !words[i][1])
            operands++;
        else if (strcmp(words[i], "--") == 0)
            options_ended = true;
        else
            i += takes_value(words[i]);
    }
    return operands;
}

void fuzz_arguments(struct bytes input)
{
    char *words[MOST_WORDS + 1] = {string_of(bytes_of("gadgetry"))};
    int count = 1;
    while (input.size && count < MOST_WORDS)
        words[count++] = string_of(take_until(&input, "\n"));
    struct arguments arguments;
    require(arguments_parse(&arguments, count, words), "the harness has the memory that it needs",
            "");
    gadgetry_job *job = allocated(gadgetry_job_new(arguments.command ? arguments.command : ""));
    bool is_accepted = !arguments.unknown_letter && !arguments.wants_help;
    size_t operands = arguments.command != NULL;
    for (const struct argument *it = arguments.items; it < arguments.items + arguments.count;
         it++) {
        operands += !it->name;
        is_accepted &= !it->name || gadgetry_job_set(job, it->name, it->value) == GADGETRY_OK;
    }
    require(!is_accepted || operands == count_operands(count, words),
            "an operand is a word that is neither an option nor its value", words[count - 1]);
    gadgetry_job_free(job);
    arguments_free(&arguments);
    while (count > 0)
        free(words[--count]);
}
