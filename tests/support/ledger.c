#include "support/ledger.h"

#include "support.h"

#include <string.h>

static int32_t find_open(const ledger *book, const amble_event *event) {
    for (int32_t i = 0; i < book->open_count; i++) {
        if (event->subject == book->open[i].subject && strcmp(event->name, book->open[i].name) == 0) {
            return i;
        }
    }
    return -1;
}

bool ledger_note(ledger *book, const amble_event *event) {
    bool failed = event->kind == AMBLE_EVENT_FAILED;
    if (event->subject == AMBLE_SUBJECT_GO_TO && (failed || event->kind == AMBLE_EVENT_ARRIVED)) {
        assert_true(book->go_tos-- > 0);
        return true;
    }
    if (event->kind == AMBLE_EVENT_STARTED) {
        assert_true(book->open_count < MOST_OPEN);
        book->open[book->open_count++] = *event;
    }
    /* Anything but a move from the seat that says `failed` never started. */
    if (event->kind != AMBLE_EVENT_DONE && !(failed && event->subject == AMBLE_SUBJECT_SEAT_MOVE)) {
        return false;
    }
    int32_t index = find_open(book, event);
    if (index < 0) {
        fail_msg("\"%s\" said %s for reason %d, and was not open.", event->name,
                 amble_event_kind_name(event->kind), (int)event->reason);
    }
    book->open[index] = book->open[--book->open_count];
    return true;
}
