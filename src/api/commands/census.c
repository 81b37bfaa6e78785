#include "api/commands/census.h"

#include <stdio.h>

#include "api/batch/batch.h"
#include "base/runtime/threads.h"
#include "puzzles/rush/census/census.h"
#include "puzzles/rush/model.h"

enum { MOST_UNITS_AN_ITEM = 16, WANTED_ITEMS = 20000 };

/* A mark is written after this share of the time so far, within these bounds in seconds. */
static const double MARK_SHARE = 0.02, SOONEST_MARK = 0.01, LATEST_MARK = 10;

/* A thread's working memory, kept from one item to the next. */
struct seat {
    struct task task;
    struct scope scope;
    struct cluster_search *cluster_search;
    struct buffer rows;
    atomic_bool is_taken;
};

struct census_job {
    struct scope *scope;
    const struct options *options;
    const struct census *census;
    uint64_t resumed, units_an_item;
    struct seat *seats;
    double started;

    /* Only the thread that is delivering touches the rest. */
    struct checkpoint kept;
    size_t row_count;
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
    if (!seat->cluster_search) {
        seat->rows = (struct buffer){.scope = scope};
        seat->cluster_search = cluster_search_new(scope);
        seat->cluster_search->rows = &seat->rows;
    }
    seat->rows.bytes.count = 0;

    scope_poll(scope);
    for (uint64_t i = item->first; i < MIN(item->first + job->units_an_item, job->kept.total); i++)
        census_run_unit(job->census, seat->cluster_search,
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
        seat->cluster_search = NULL;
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
                 100.0 * (double)job->kept.done / (double)MAX(job->kept.total, 1), job->row_count,
                 plural(job->row_count));
    if (job->kept.done > job->resumed) {
        buffer_add_string(&out, ", about ");
        write_duration(&out, (clock_seconds() - job->started) *
                                 (double)(job->kept.total - job->kept.done) /
                                 (double)(job->kept.done - job->resumed));
        buffer_add_string(&out, " left");
    }
    return buffer_string(&out);
}

static void take_rows(struct scope *scope, void *argument)
{
    struct census_job *job = argument;
    buffer_add_string(&job->kept.rows, job->result);
    job->row_count += count_lines(text_of(job->result));
    job->kept.done = MIN(job->kept.done + job->units_an_item, job->kept.total);
    double now = clock_seconds();
    if (now > job->next_mark) {
        job->next_mark =
            now + MIN(MAX((now - job->started) * MARK_SHARE, SOONEST_MARK), LATEST_MARK);
        checkpoint_mark(&job->kept, false);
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

gadgetry_status census_run(struct scope *scope, const struct options *options, size_t threads,
                           struct outlet outlet)
{
    struct census_job job = {scope, options,
                             census_new(scope, options->size.height, options->size.width,
                                        RUSH_OPTION(options, walls).value),
                             .kept = {scope, options, outlet, .rows.scope = scope}};
    job.kept.total = shard_size(options, census_unit_count(job.census));
    job.units_an_item = MIN(job.kept.total / WANTED_ITEMS + 1, MOST_UNITS_AN_ITEM);
    checkpoint_resume(&job.kept);
    job.row_count = count_lines(buffer_text(&job.kept.rows));
    job.resumed = job.kept.done;
    job.started = clock_seconds();
    checkpoint_mark(&job.kept, true);

    size_t items = (size_t)MIN(
        (job.kept.total - job.kept.done + job.units_an_item - 1) / job.units_an_item, SIZE_MAX);
    struct scope *seats = scope_open(scope);
    threads = MAX(MIN(threads, items), 1);
    job.seats = NEW(seats, struct seat, threads);
    for (struct seat *seat = job.seats; seat < job.seats + threads; seat++) {
        task_begin(&seat->task, scope->task->budget);
        seat->scope.task = &seat->task;
        scope_defer(seats, leave_seat, seat);
    }
    if (items)
        batch_run(scope, (struct batch_plan){items, threads, work, &job, {receive, &job}});
    scope_close(seats);
    checkpoint_mark(&job.kept, false);
    if (job.kept.done < job.kept.total) {
        const char *message = scope_print(
            scope, "gadgetry: census %s, %s; %s\n", job.failure.message, standing_of(scope, &job),
            options->checkpoint ? "run it again to resume"
                                : "with -o or --checkpoint it could be resumed");
        deliver(outlet, (gadgetry_result){GADGETRY_UNKNOWN, "", message});
        return GADGETRY_UNKNOWN;
    }
    struct text rows = buffer_text(&job.kept.rows);
    deliver_sorted(scope,
                   options->json ? rows_as_json(scope, rows, (size_t)options->size.width) : rows,
                   outlet);
    return GADGETRY_OK;
}
