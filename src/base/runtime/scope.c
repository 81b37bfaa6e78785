#include "base/runtime/scope.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

enum { FUEL_PER_POLL = 20000 };

/* The header of every allocation. A scope's blocks form a list, newest first. */
struct block {
    _Alignas(max_align_t) struct block *older;
    struct block *newer;
    size_t size;
    void (*finish)(void *contents);
};

struct child {
    struct scope scope;
    struct scope *parent;
};

struct deferred {
    void (*release)(void *);
    void *resource;
};

enum { SMALL_BLOCK_BYTES = 1024 };

static struct block *block_of(void *memory)
{
    return (struct block *)memory - 1;
}

/* Points a block's neighbours at it, after it was made or moved. */
static void *link_block(struct scope *scope, struct block *block)
{
    if (block->older)
        block->older->newer = block;
    if (block->newer)
        block->newer->older = block;
    else
        scope->newest = block;
    return block + 1;
}

/* The size of a block with room for the items, or 0 if that is absurd. */
static size_t block_size(size_t count, size_t size)
{
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > SIZE_MAX / 4)
        return 0;
    return bytes + sizeof(struct block);
}

static void *try_alloc(struct scope *scope, size_t count, size_t size, bool zeroed)
{
    size_t bytes = block_size(count, size);
    if (!bytes || !task_charge(scope->task, (long long)bytes))
        return NULL;
    /* calloc gets large blocks zeroed for nothing, but passes over glibc's cache of small ones. */
    bool is_small = bytes <= SMALL_BLOCK_BYTES;
    struct block *block = zeroed && !is_small ? calloc(1, bytes) : malloc(bytes);
    if (!block) {
        task_charge(scope->task, -(long long)bytes);
        return NULL;
    }
    if (zeroed && is_small)
        memset(block + 1, 0, bytes - sizeof *block);
    *block = (struct block){.older = scope->newest, .size = bytes};
    return link_block(scope, block);
}

static void *require_memory(struct scope *scope, void *memory)
{
    if (!memory)
        scope_stop(scope, FAILURE_MEMORY);
    return memory;
}

void *scope_alloc(struct scope *scope, size_t count, size_t size)
{
    return require_memory(scope, try_alloc(scope, count, size, true));
}

void *scope_resize(struct scope *scope, void *memory, size_t count, size_t size)
{
    if (!memory)
        return require_memory(scope, try_alloc(scope, count, size, false));
    size_t bytes = block_size(count, size);
    long long growth = (long long)bytes - (long long)block_of(memory)->size;
    if (!bytes || !task_charge(scope->task, growth))
        scope_stop(scope, FAILURE_MEMORY);
    struct block *block = realloc(block_of(memory), bytes);
    if (!block) {
        task_charge(scope->task, -growth);
        scope_stop(scope, FAILURE_MEMORY);
    }
    block->size = bytes;
    return link_block(scope, block);
}

void scope_free(struct scope *scope, void *memory)
{
    if (!memory)
        return;
    struct block *block = block_of(memory);
    if (block->older)
        block->older->newer = block->newer;
    if (block == scope->newest)
        scope->newest = block->older;
    else
        block->newer->older = block->older;
    if (block->finish)
        block->finish(memory);
    task_charge(scope->task, -(long long)block->size);
    free(block);
}

void *scope_copy(struct scope *scope, const void *memory, size_t count, size_t size)
{
    void *copy = scope_resize(scope, NULL, count, size);
    return count ? memcpy(copy, memory, count * size) : copy;
}

char *scope_string(struct scope *scope, const char *text, size_t length)
{
    char *copy = NEW(scope, char, length + 1);
    return length ? memcpy(copy, text, length) : copy;
}

void scope_clear(struct scope *scope)
{
    while (scope->newest)
        scope_free(scope, scope->newest + 1);
}

static void finish_child(void *contents)
{
    scope_clear(contents);
}

static struct scope *adopt(struct scope *parent, struct child *child, void (*finish)(void *))
{
    *child = (struct child){{parent->task}, parent};
    block_of(child)->finish = finish;
    return &child->scope;
}

struct scope *scope_open(struct scope *parent)
{
    return adopt(parent, NEW(parent, struct child, 1), finish_child);
}

static void finish_exempt_child(void *contents)
{
    struct scope *scope = contents;
    scope_clear(scope);
    assert(scope->task->exemptions > 0);
    scope->task->exemptions--;
}

struct scope *scope_open_exempt(struct scope *parent)
{
    parent->task->exemptions++;
    struct child *child = try_alloc(parent, 1, sizeof *child, true);
    parent->task->exemptions -= !child;
    return adopt(parent, require_memory(parent, child), finish_exempt_child);
}

void scope_close(struct scope *scope)
{
    scope_free(((struct child *)scope)->parent, scope);
}

static void finish_deferred(void *contents)
{
    struct deferred *deferred = contents;
    deferred->release(deferred->resource);
}

void scope_defer(struct scope *scope, void (*release)(void *), void *resource)
{
    struct deferred *deferred = try_alloc(scope, 1, sizeof *deferred, false);
    if (!deferred) {
        release(resource);
        scope_stop(scope, FAILURE_MEMORY);
    }
    *deferred = (struct deferred){release, resource};
    block_of(deferred)->finish = finish_deferred;
}

bool scope_try(struct scope *scope, void (*body)(struct scope *, void *), void *argument)
{
    struct task *task = scope->task;
    jmp_buf *outer = task->handler;
    jmp_buf here;
    if (setjmp(here)) {
        task->handler = outer;
        return false;
    }
    task->handler = &here;
    body(scope, argument);
    task->handler = outer;
    return true;
}

bool scope_try_input(struct scope *scope, void (*body)(struct scope *, void *), void *argument)
{
    bool finished = scope_try(scope, body, argument);
    if (!finished && scope->task->failure.kind != FAILURE_INPUT)
        scope_rethrow(scope);
    return finished;
}

void scope_rethrow(struct scope *scope)
{
    assert(scope->task->handler);
    longjmp(*scope->task->handler, 1);
}

/* Drops a character that truncation cut in half, so that the message stays valid UTF-8. */
static void end_at_character(char *message)
{
    size_t end = strlen(message);
    while (end > 0 && (message[end - 1] & 0xC0) == 0x80)
        end--;
    if (end > 0 && (message[end - 1] & 0x80))
        end--;
    message[end] = '\0';
}

void mask_controls(char *message)
{
    for (char *end = strchr(message, '\0'); message < end;) {
        utf8proc_int32_t character;
        utf8proc_ssize_t size =
            utf8proc_iterate((const utf8proc_uint8_t *)message, end - message, &character);
        if (size < 0 || utf8proc_category(character) == UTF8PROC_CATEGORY_CC)
            *message++ = '?';
        else
            message += size;
    }
}

void scope_fail(struct scope *scope, struct location where, const char *format, ...)
{
    /* Built apart, since an argument may be the message of the failure that this one replaces. */
    struct failure failure = {.kind = FAILURE_INPUT, .line = where.line, .column = where.column};
    if (where.file &&
        snprintf(failure.file, sizeof failure.file, "%s", where.file) >= FAILURE_FILE_SIZE)
        end_at_character(failure.file);
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(failure.message, sizeof failure.message, format, arguments);
    va_end(arguments);
    if (length >= FAILURE_MESSAGE_SIZE)
        end_at_character(failure.message);
    mask_controls(failure.message);
    scope->task->failure = failure;
    scope_rethrow(scope);
}

void scope_stop(struct scope *scope, enum failure_kind limit)
{
    struct failure *failure = &scope->task->failure;
    *failure = (struct failure){.kind = limit};
    snprintf(failure->message, sizeof failure->message, "%s",
             limit == FAILURE_TIME     ? "stopped at the time limit"
             : limit == FAILURE_MEMORY ? "stopped at the memory limit"
                                       : "interrupted");
    scope_rethrow(scope);
}

void scope_fault(struct scope *scope, const char *what)
{
    struct failure *failure = &scope->task->failure;
    *failure = (struct failure){.kind = FAILURE_INTERNAL};
    snprintf(failure->message, sizeof failure->message, "internal error (please report it): %s",
             what);
    scope_rethrow(scope);
}

void scope_poll(struct scope *scope)
{
    scope->task->fuel = FUEL_PER_POLL;
    enum failure_kind limit = task_must_stop(scope->task);
    if (limit != FAILURE_NONE)
        scope_stop(scope, limit);
}

void *array_grow(struct scope *scope, void *items, size_t *capacity, size_t needed, size_t size)
{
    /* Large arrays grow more gently: unused capacity counts against the memory limit. */
    size_t step = *capacity * size < (1 << 20) ? *capacity + (size == 1 ? 56 : 8) : *capacity / 4;
    size_t grown = MAX(needed, *capacity + step);
    items = scope_resize(scope, items, grown, size);
    *capacity = grown;
    return items;
}
