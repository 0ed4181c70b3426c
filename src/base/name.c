#include "base/name.h"

#include "base/maths.h"

#include <ctype.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>

char name_fold(char letter) {
    if (letter == '-' || letter == ' ') {
        return '_';
    }
    return (char)(letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter);
}

bool name_equal_span(const char *name, const char *span, size_t length) {
    for (size_t i = 0; i < length; i++) {
        if (name[i] != span[i] && name_fold(name[i]) != name_fold(span[i])) {
            return false;
        }
    }
    return name[length] == '\0';
}

bool name_equal(const char *a, const char *b) {
    while (*a && (*a == *b || name_fold(*a) == name_fold(*b))) {
        a++;
        b++;
    }
    return *a == *b;
}

/* FNV-1a. */
uint64_t name_hash(const char *name) {
    uint64_t hash = 0xCBF29CE484222325U;
    for (; *name; name++) {
        hash = (hash ^ (unsigned char)name_fold(*name)) * 0x100000001B3U;
    }
    return hash;
}

bool name_check(const char *name, Error *error) {
    size_t length = strlen(name);
    if (length == 0 || length > NAME_MAX_BYTES) {
        return FAIL(error, ERROR_BAD_NAME, "a name is 1 to %d bytes long, not %zu", NAME_MAX_BYTES,
                    length);
    }
    for (size_t i = 0; i < length; i++) {
        unsigned char letter = (unsigned char)name_fold(name[i]);
        if (letter < 0x80 && !isalnum(letter) && letter != '_') {
            return FAIL(error, ERROR_BAD_NAME,
                        "\"%s\" cannot be a name: use letters, digits, '_', '-' and spaces", name);
        }
    }
    return true;
}

/* Insertions, deletions, changes and swaps of neighbours (optimal string alignment). */
static int edit_distance(const char *a, const char *b) {
    int rows = (int)strnlen(a, NAME_MAX_BYTES);
    int columns = (int)strnlen(b, NAME_MAX_BYTES);
    int cost[NAME_MAX_BYTES + 1][NAME_MAX_BYTES + 1] = {{0}};
    for (int i = 0; i <= rows; i++) {
        for (int j = 0; j <= columns; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            int best = cost[i - 1][j - 1] + (name_fold(a[i - 1]) != name_fold(b[j - 1]));
            best = min_int(best, min_int(cost[i - 1][j], cost[i][j - 1]) + 1);
            if (i > 1 && j > 1 && name_fold(a[i - 1]) == name_fold(b[j - 2]) &&
                name_fold(a[i - 2]) == name_fold(b[j - 1])) {
                best = min_int(best, cost[i - 2][j - 2] + 1);
            }
            cost[i][j] = best;
        }
    }
    return cost[rows][columns];
}

Suggestion suggestion_for(const char *wrong) {
    return (Suggestion){.wrong = wrong, .distance = INT_MAX};
}

void suggestion_offer(Suggestion *suggestion, const char *candidate) {
    int distance = edit_distance(suggestion->wrong, candidate);
    if (distance < suggestion->distance) {
        suggestion->distance = distance;
        suggestion->nearest = candidate;
    }
    size_t used = strlen(suggestion->known);
    size_t room = sizeof suggestion->known - used;
    const char *comma = suggestion->count++ ? ", " : "";
    if ((size_t)snprintf(suggestion->known + used, room, "%s%s", comma, candidate) >= room) {
        suggestion->too_many = true;
    }
}

const char *suggestion_best(const Suggestion *suggestion) {
    int near_enough = (int)strnlen(suggestion->wrong, NAME_MAX_BYTES) / 3 + 1;
    return suggestion->distance <= near_enough ? suggestion->nearest : NULL;
}

void suggestion_report(const Suggestion *suggestion, ErrorCode code, const char *kind,
                       Error *error) {
    error_set(error, code, "unknown %s \"%.80s\"", kind, suggestion->wrong);
    if (suggestion_best(suggestion)) {
        error_append(error, "; did you mean \"%s\"?", suggestion->nearest);
    } else if (suggestion->count == 0) {
        error_append(error, "; there are none");
    } else if (!suggestion->too_many) {
        error_append(error, "; choose from %s", suggestion->known);
    }
}
