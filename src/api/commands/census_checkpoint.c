/* Units are handed on in order, so all that a checkpoint has to say is how many are done. It is a
 * heading, and then rows with a mark "# done UNITS DIGEST" after each batch of them. Whatever
 * follows the last mark that fits was cut short, and is done again. */
#include "api/commands/census.h"

#include <inttypes.h>
#include <string.h>
#include <unistd.h>

#include "api/input/input.h"
#include "io/digest.h"
#include "puzzles/rush/model.h"

/* It must rise whenever a unit's number comes to mean other rows. */
enum { CHECKPOINT_VERSION = 1 };

static const char HEADING_START[] = "# gadgetry census checkpoint ";

static void save(struct checkpoint *checkpoint, const char *text, gadgetry_channel channel)
{
    if (checkpoint->options->checkpoint &&
        !deliver(checkpoint->outlet, (gadgetry_result){GADGETRY_OK, text, "", channel}))
        scope_stop(checkpoint->scope, FAILURE_CANCELLED);
}

static const char *heading_of(const struct checkpoint *checkpoint)
{
    const struct options *options = checkpoint->options;
    return scope_print(
        checkpoint->scope,
        "%s%d: size %" PRIu64 "x%" PRIu64 ", walls %" PRIu64 ", shard %" PRIu64 "/%" PRIu64,
        HEADING_START, CHECKPOINT_VERSION, options->size.height, options->size.width,
        RUSH_OPTION(options, walls).value, options->shard.index, shard_count(options));
}

static const char *mark_of(struct scope *scope, uint64_t done, uint64_t digest)
{
    const char *mark = scope_print(scope, "# done %" PRIu64, done);
    return scope_print(scope, "%s %s", mark,
                       digest_string(scope, digest_with(digest, text_of(mark))));
}

void checkpoint_mark(struct checkpoint *checkpoint, bool is_first)
{
    struct scope *scope = scope_open(checkpoint->scope);
    struct buffer text = {.scope = scope};
    struct text fresh = buffer_text(&checkpoint->rows);
    fresh.start += checkpoint->saved;
    checkpoint->digest = digest_with(checkpoint->digest, fresh);
    checkpoint->saved = checkpoint->rows.bytes.count;
    if (is_first)
        buffer_print(&text, "%s\n", heading_of(checkpoint));
    buffer_add(&text, fresh);
    buffer_print(&text, "%s\n", mark_of(scope, checkpoint->done, checkpoint->digest));
    save(checkpoint, buffer_string(&text),
         is_first ? GADGETRY_CHECKPOINT_START : GADGETRY_CHECKPOINT);
    scope_close(scope);
}

static void check_heading(struct scope *scope, const struct checkpoint *checkpoint,
                          struct text line)
{
    struct location top = {checkpoint->options->checkpoint, 1, 1};
    struct text rest = line, word;
    uint64_t version;
    if (!text_take_prefix(&rest, HEADING_START) || !text_take_token(&rest, ":", &word) ||
        !text_to_number(word, &version))
        scope_fail(scope, top, "this is not a census's checkpoint; name another with --checkpoint");
    source_check_version(scope, top, "checkpoint", version, CHECKPOINT_VERSION);
    if (!text_is_name(line, heading_of(checkpoint)))
        scope_fail(scope, top,
                   "this is the checkpoint of another census, since its first line is not \"%s\"; "
                   "remove it, or name another with --checkpoint",
                   heading_of(checkpoint));
}

/* A crash may have left any bytes at the end, so the file is decoded as text only if its first line
 * shows that another program has saved it. */
static struct text read_checkpoint(struct scope *scope, const struct checkpoint *checkpoint)
{
    const char *path = checkpoint->options->checkpoint;
    struct text bytes = input_bytes(scope, &(struct input){path, path}), rest = bytes, line;
    if (!text_take_line(&rest, &line) || text_is_name(line, heading_of(checkpoint)))
        return rest;
    rest = source_decode(scope, path, bytes.start, text_size(bytes)).text;
    text_take_line(&rest, &line);
    check_heading(scope, checkpoint, text_trim(line));
    return rest;
}

static void warn_of_damage(struct scope *scope, const struct checkpoint *checkpoint, size_t line)
{
    char *name = scope_string(scope, checkpoint->options->checkpoint,
                              strlen(checkpoint->options->checkpoint));
    mask_controls(name);
    const char *message = scope_print(scope,
                                      "%s:%zu:1: warning: the rows above this mark have been "
                                      "changed, so the work from there on is done again\n",
                                      name, line);
    if (!checkpoint->options->quiet)
        deliver(checkpoint->outlet, (gadgetry_result){GADGETRY_OK, "", message});
}

void checkpoint_resume(struct checkpoint *checkpoint)
{
    const char *path = checkpoint->options->checkpoint;
    checkpoint->digest = EMPTY_DIGEST;
    if (!path || access(path, F_OK) != 0)
        return;
    struct scope *scope = scope_open(checkpoint->scope);
    struct text rest = read_checkpoint(scope, checkpoint), line, word;
    size_t kept = 0, number = 2;
    for (uint64_t digest = EMPTY_DIGEST, done; text_take_line(&rest, &line); number++) {
        struct text after = line = text_trim(line);
        if (text_is_empty(line))
            continue;
        if (!text_take_prefix(&after, "# done ")) {
            digest = digest_with(digest_with(digest, line), text_of("\n"));
            buffer_add(&checkpoint->rows, line);
            buffer_add_string(&checkpoint->rows, "\n");
        } else if (text_take_word(&after, &word) && text_to_number(word, &done) &&
                   done <= checkpoint->total && text_is_name(line, mark_of(scope, done, digest))) {
            checkpoint->done = done;
            kept = checkpoint->rows.bytes.count;
        } else {
            if (!text_is_empty(rest))
                warn_of_damage(scope, checkpoint, number);
            break;
        }
    }
    checkpoint->rows.bytes.count = kept;
    scope_close(scope);
}
