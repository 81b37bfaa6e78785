/* Units are handed on in order, so all that a checkpoint has to say is how many are done. It is a
 * heading, and then rows with a mark "# done UNITS DIGEST" after each batch of them. Whatever
 * follows the last mark that fits was cut short, and is done again. */
#include "api/census_run.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "api/batch.h"
#include "api/input.h"
#include "core/digest.h"
#include "core/threads.h"
#include "rush/census.h"

/* It must rise whenever a unit's number comes to mean other rows. */
enum { CHECKPOINT_VERSION = 1 };

enum { MOST_UNITS_AN_ITEM = 16, WANTED_ITEMS = 20000, DELIVERY_BYTES = 1 << 16 };

static const char HEADING_START[] = "# gadgetry census checkpoint ";

/* A mark is written after this share of the time so far, within these bounds in seconds. */
static const double MARK_SHARE = 0.02, SOONEST_MARK = 0.01, LATEST_MARK = 10;

/* A thread's working memory, kept from one item to the next. */
struct seat {
    struct task task;
    struct scope scope;
    struct surveyor *surveyor;
    struct buffer rows;
    atomic_bool is_taken;
};

struct census_job {
    struct scope *scope;
    const struct options *options;
    const struct census *census;
    gadgetry_receiver *receiver;
    void *user;
    uint64_t total, resumed, units_an_item; /* units of this shard */
    struct seat *seats;
    double started;

    /* Only the thread that is delivering touches the rest. */
    struct buffer rows;
    uint64_t done, digest;
    size_t saved, row_count;
    double next_mark;
    const char *result; /* in hand */
    struct failure failure;
};

static size_t count_lines(struct text text)
{
    size_t count = 0;
    for (struct text line; text_take_line(&text, &line);)
        count++;
    return count;
}

static void save(struct census_job *job, const char *text, gadgetry_channel channel)
{
    if (job->options->checkpoint && job->receiver &&
        job->receiver(&(gadgetry_result){GADGETRY_OK, text, "", channel}, job->user))
        scope_stop(job->scope, FAILURE_CANCELLED);
}

static const char *heading_of(const struct census_job *job)
{
    const struct options *options = job->options;
    return scope_print(job->scope,
                       "%s%d: size %" PRIu64 "x%" PRIu64 ", walls %" PRIu64 ", shard %" PRIu64
                       "/%" PRIu64,
                       HEADING_START, CHECKPOINT_VERSION, options->size.height, options->size.width,
                       options->walls.value, options->shard.index, shard_count(options));
}

static const char *mark_of(struct scope *scope, uint64_t done, uint64_t digest)
{
    const char *mark = scope_print(scope, "# done %" PRIu64, done);
    return scope_print(scope, "%s %s", mark,
                       digest_string(scope, digest_with(digest, text_of(mark))));
}

/* The first one holds all that there is, and replaces the file. */
static void write_mark(struct census_job *job, bool is_first)
{
    struct scope *scope = scope_open(job->scope);
    struct buffer text = {.scope = scope};
    struct text fresh = buffer_text(&job->rows);
    fresh.start += job->saved;
    job->digest = digest_with(job->digest, fresh);
    job->saved = job->rows.bytes.count;
    if (is_first)
        buffer_print(&text, "%s\n", heading_of(job));
    buffer_add(&text, fresh);
    buffer_print(&text, "%s\n", mark_of(scope, job->done, job->digest));
    save(job, buffer_string(&text), is_first ? GADGETRY_CHECKPOINT_START : GADGETRY_CHECKPOINT);
    scope_close(scope);
}

static void check_heading(struct scope *scope, const struct census_job *job, struct text line)
{
    struct location top = {job->options->checkpoint, 1, 1};
    struct text rest = line, word;
    uint64_t version;
    if (!text_take_prefix(&rest, HEADING_START) || !text_take_token(&rest, ":", &word) ||
        !text_to_number(word, &version))
        scope_fail(scope, top, "this is not a census's checkpoint; name another with --checkpoint");
    if (version > CHECKPOINT_VERSION)
        scope_fail(scope, top,
                   "the checkpoint is in version %" PRIu64
                   " of the format, and this Gadgetry reads up to version %d; please upgrade",
                   version, CHECKPOINT_VERSION);
    if (!text_is_name(line, heading_of(job)))
        scope_fail(scope, top,
                   "this is the checkpoint of another census, since its first line is not \"%s\"; "
                   "remove it, or name another with --checkpoint",
                   heading_of(job));
}

/* A crash may have left any bytes at the end, so the file is decoded as text only if its first line
 * shows that another program has saved it. */
static struct text read_checkpoint(struct scope *scope, const struct census_job *job)
{
    const char *path = job->options->checkpoint;
    struct text bytes = input_bytes(scope, &(struct input){path, path}), rest = bytes, line;
    if (!text_take_line(&rest, &line) || text_is_name(line, heading_of(job)))
        return rest;
    rest = source_decode(scope, path, bytes.start, text_size(bytes)).text;
    text_take_line(&rest, &line);
    check_heading(scope, job, text_trim(line));
    return rest;
}

static void warn_of_damage(struct scope *scope, const struct census_job *job, size_t line)
{
    const char *message = scope_print(scope,
                                      "%s:%zu:1: warning: the rows above this mark have been "
                                      "changed, so the work from there on is done again\n",
                                      job->options->checkpoint, line);
    if (job->receiver && !job->options->quiet)
        job->receiver(&(gadgetry_result){GADGETRY_OK, "", message}, job->user);
}

static void resume(struct census_job *job)
{
    struct scope *scope = scope_open(job->scope);
    struct text rest = read_checkpoint(scope, job), line, word;
    size_t kept = 0, number = 2;
    for (uint64_t digest = EMPTY_DIGEST, done; text_take_line(&rest, &line); number++) {
        struct text after = line = text_trim(line);
        if (text_is_empty(line))
            continue;
        if (!text_take_prefix(&after, "# done ")) {
            digest = digest_with(digest_with(digest, line), text_of("\n"));
            buffer_add(&job->rows, line);
            buffer_add_string(&job->rows, "\n");
        } else if (text_take_word(&after, &word) && text_to_number(word, &done) &&
                   done <= job->total && text_is_name(line, mark_of(scope, done, digest))) {
            job->done = done;
            kept = job->rows.bytes.count;
        } else {
            if (!text_is_empty(rest))
                warn_of_damage(scope, job, number);
            break;
        }
    }
    job->rows.bytes.count = kept;
    job->row_count = count_lines(buffer_text(&job->rows));
    scope_close(scope);
}

struct item {
    const struct census_job *job;
    struct seat *seat;
    uint64_t first;
};

static void survey_item(struct scope *scope, void *argument)
{
    const struct item *item = argument;
    const struct census_job *job = item->job;
    struct seat *seat = item->seat;
    if (!seat->surveyor) {
        seat->rows = (struct buffer){.scope = scope};
        seat->surveyor = surveyor_new(scope);
        seat->surveyor->rows = &seat->rows;
    }
    seat->rows.bytes.count = 0;

    scope_poll(scope);
    for (uint64_t i = item->first; i < MIN(item->first + job->units_an_item, job->total); i++)
        census_survey(job->census, seat->surveyor,
                      i * shard_count(job->options) + job->options->shard.index);
}

static void work(struct batch *batch, size_t number, void *argument)
{
    struct census_job *job = argument;
    struct seat *seat = job->seats;
    while (atomic_exchange(&seat->is_taken, true))
        seat++;
    if (scope_try(&seat->scope, survey_item,
                  &(struct item){job, seat, job->resumed + number * job->units_an_item})) {
        batch_deliver(batch, number,
                      &(gadgetry_result){GADGETRY_OK, buffer_string(&seat->rows), ""});
    } else {
        batch_deliver(batch, number,
                      &(gadgetry_result){GADGETRY_UNKNOWN, "", seat->task.failure.message});
        scope_clear(&seat->scope);
        seat->surveyor = NULL;
    }
    atomic_store(&seat->is_taken, false);
}

static void write_duration(struct buffer *out, double seconds)
{
    if (seconds < 120)
        buffer_print(out, "%.0f s", seconds);
    else if (seconds < 2 * 86400)
        buffer_print(out, seconds < 7200 ? "%.0f min" : "%.1f hours",
                     seconds / (seconds < 7200 ? 60 : 3600));
    else
        buffer_print(out, "%.0f days", seconds / 86400);
}

static const char *standing_of(struct scope *scope, const struct census_job *job)
{
    struct buffer out = {.scope = scope};
    buffer_print(&out, "%.2f%% done, %zu puzzle%s",
                 100.0 * (double)job->done / (double)MAX(job->total, 1), job->row_count,
                 plural(job->row_count));
    if (job->done > job->resumed) {
        buffer_add_string(&out, ", about ");
        write_duration(&out, (clock_seconds() - job->started) * (double)(job->total - job->done) /
                                 (double)(job->done - job->resumed));
        buffer_add_string(&out, " left");
    }
    return buffer_string(&out);
}

static void take_rows(struct scope *scope, void *argument)
{
    struct census_job *job = argument;
    buffer_add_string(&job->rows, job->result);
    job->row_count += count_lines(text_of(job->result));
    job->done = MIN(job->done + job->units_an_item, job->total);
    double now = clock_seconds();
    if (now > job->next_mark) {
        job->next_mark =
            now + MIN(MAX((now - job->started) * MARK_SHARE, SOONEST_MARK), LATEST_MARK);
        write_mark(job, false);
    }
    if (now > scope->task->next_progress && scope->task->budget->progress) {
        struct scope *scratch = scope_open(scope);
        task_progress(scope->task, "census: %s", standing_of(scratch, job));
        scope_close(scratch);
    }
}

static int receive(const gadgetry_result *result, void *user)
{
    struct census_job *job = user;
    job->result = result->output;
    if (result->status != GADGETRY_OK)
        snprintf(job->failure.message, sizeof job->failure.message, "%s", result->messages);
    else if (!scope_try(job->scope, take_rows, job))
        job->failure = job->scope->task->failure;
    return job->failure.message[0] != '\0';
}

static void leave_seat(void *argument)
{
    struct seat *seat = argument;
    scope_clear(&seat->scope);
    task_end(&seat->task);
}

/* ---- The finished list ---- */

static int compare_lines(const void *first, const void *second)
{
    const char *a = ((const struct text *)first)->start, *b = ((const struct text *)second)->start;
    while (*a == *b && *a != '\n')
        a++, b++;
    size_t a_digits = strspn(a, "0123456789"), b_digits = strspn(b, "0123456789");
    return a_digits != b_digits ? (a_digits < b_digits ? -1 : 1) : (*a > *b) - (*a < *b);
}

void deliver_sorted(struct scope *scope, struct text text, gadgetry_receiver *receiver, void *user)
{
    text_array lines = {0};
    for (struct text line; text_take_line(&text, &line);)
        ARRAY_PUSH(scope, lines, line);
    if (lines.items)
        qsort(lines.items, lines.count, sizeof *lines.items, compare_lines);
    struct buffer part = {.scope = scope};
    for (size_t i = 0; receiver && i < lines.count; i++) {
        buffer_add(&part, lines.items[i]);
        buffer_add_string(&part, "\n");
        if (part.bytes.count < DELIVERY_BYTES && i + 1 < lines.count)
            continue;
        if (receiver(&(gadgetry_result){GADGETRY_OK, buffer_string(&part), ""}, user))
            return;
        part.bytes.count = 0;
    }
}

/* Each as a puzzle, with the row's numbers in its `meta`. */
static struct text rows_as_json(struct scope *scope, struct text rows, size_t width)
{
    struct buffer out = {.scope = scope};
    for (struct text line, moves, board, states, distances; text_take_line(&rows, &line);) {
        text_take_word(&line, &moves);
        text_take_word(&line, &board);
        text_take_word(&line, &states);
        text_take_word(&line, &distances);
        text_take_prefix(&moves, "0");
        buffer_print(&out,
                     "{\"type\":\"rush-hour\",\"meta\":{\"moves\":%.*s,\"states\":%.*s,"
                     "\"distances\":[%.*s]},\"board\":",
                     (int)text_size(moves), moves.start, (int)text_size(states), states.start,
                     (int)text_size(distances), distances.start);
        for (const char *row = board.start; row + width <= board.end; row += width)
            buffer_print(&out, "%c\"%.*s\"", row == board.start ? '[' : ',', (int)width, row);
        buffer_add_string(&out, "]}\n");
    }
    return buffer_text(&out);
}

gadgetry_status census_run(struct scope *scope, const struct options *options, size_t threads,
                           gadgetry_receiver *receiver, void *user)
{
    struct census_job job = {
        scope,
        options,
        census_new(scope, options->size.height, options->size.width, options->walls.value),
        receiver,
        user,
        .rows.scope = scope,
        .digest = EMPTY_DIGEST};
    job.total = shard_size(options, census_unit_count(job.census));
    job.units_an_item = MIN(job.total / WANTED_ITEMS + 1, MOST_UNITS_AN_ITEM);
    if (options->checkpoint && access(options->checkpoint, F_OK) == 0)
        resume(&job);
    job.resumed = job.done;
    job.started = clock_seconds();
    write_mark(&job, true);

    size_t items =
        (size_t)MIN((job.total - job.done + job.units_an_item - 1) / job.units_an_item, SIZE_MAX);
    struct scope *seats = scope_open(scope);
    threads = MAX(MIN(threads, items), 1);
    job.seats = NEW(seats, struct seat, threads);
    for (struct seat *seat = job.seats; seat < job.seats + threads; seat++) {
        task_begin(&seat->task, scope->task->budget);
        seat->scope.task = &seat->task;
        scope_defer(seats, leave_seat, seat);
    }
    if (items)
        batch_run(scope, (struct batch_plan){items, threads, work, &job, receive, &job});
    scope_close(seats);
    write_mark(&job, false);
    if (job.done < job.total) {
        const char *message = scope_print(
            scope, "gadgetry: census %s, %s; %s\n", job.failure.message, standing_of(scope, &job),
            options->checkpoint ? "run it again to resume"
                                : "with -o or --checkpoint it could be resumed");
        if (receiver)
            receiver(&(gadgetry_result){GADGETRY_UNKNOWN, "", message}, user);
        return GADGETRY_UNKNOWN;
    }
    struct text rows = buffer_text(&job.rows);
    deliver_sorted(scope,
                   options->json ? rows_as_json(scope, rows, (size_t)options->size.width) : rows,
                   receiver, user);
    return GADGETRY_OK;
}
