#include "base/json_scan.h"

#include "base/name.h"
#include "base/utf8.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *text;
    char *editable; /* the same text, or NULL when only locating */
    size_t at;
    int depth;
    int found_steps;
    size_t found_at;
    Error *error;
    int most_members; /* of each container, or 0 for any number */
    int most_values;  /* of the whole text, or 0 for any number */
    int value_count;
} Scanner;

static bool scan_value(Scanner *scanner, const char *wanted);

static char peek(const Scanner *scanner) {
    return scanner->text[scanner->at];
}

static void line_and_column_of(const char *text, size_t offset, int *line, int *column) {
    *line = 1;
    *column = 1;
    for (size_t i = 0; i < offset; i++) {
        if (text[i] == '\n' || (text[i] == '\r' && text[i + 1] != '\n')) {
            ++*line;
            *column = 1;
        } else if (((unsigned char)text[i] & 0xC0) != 0x80) {
            ++*column;
        }
    }
}

static bool fail_here(Scanner *scanner, ErrorCode code, const char *message) {
    error_set(scanner->error, code, "%s", message);
    line_and_column_of(scanner->text, scanner->at, &scanner->error->line, &scanner->error->column);
    return false;
}

/* What a person most likely meant by a character that cannot stand where it does. */
static const char *hint_for(uint32_t character) {
    switch (character) {
    case 0x2018:
    case 0x2019:
    case 0x201C:
    case 0x201D:
    case 0x201E:
        return "a curly quote; use straight double quotes";
    case '\'':
        return "a single quote; use double quotes";
    case 0xA0:
        return "a no-break space; use a plain one";
    case 0x2013:
    case 0x2212:
        return "a typographic dash; use '-'";
    case '#':
        return "'#'; comments start with //, and colours go in quotes";
    case '.':
        return "'.'; numbers need a digit on each side of the point, as in 0.5";
    case '*':
        return "'*'; expressions go in quotes, as in \"0.5*S\"";
    case '\0':
        return "the end of the text";
    default:
        return NULL;
    }
}

static bool fail_expected(Scanner *scanner, const char *expected) {
    const char *here = scanner->text + scanner->at;
    uint32_t character;
    int length = utf8_decode(here, &character);
    if (length == 0) {
        return fail_here(scanner, ERROR_SYNTAX, "this is not UTF-8; save the file as UTF-8");
    }
    fail_here(scanner, ERROR_SYNTAX, "expected ");
    error_append(scanner->error, "%s, but found ", expected);
    if (hint_for(character)) {
        error_append(scanner->error, "%s", hint_for(character));
    } else if (character < ' ' || character > '~') {
        error_append(scanner->error, "the character U+%04X", character);
    } else {
        error_append(scanner->error, "'%c'%s", *here,
                     isalpha((int)character) ? "; names and expressions go in quotes" : "");
    }
    return false;
}

/* Blanks `length` bytes and moves past them. Line breaks stay, so that line numbers stay right. */
static void blank(Scanner *scanner, size_t length) {
    for (; length > 0; length--, scanner->at++) {
        if (scanner->editable && peek(scanner) != '\n' && peek(scanner) != '\r') {
            scanner->editable[scanner->at] = ' ';
        }
    }
}

static bool skip_space(Scanner *scanner) {
    for (;;) {
        scanner->at += strspn(scanner->text + scanner->at, " \t\r\n");
        const char *here = scanner->text + scanner->at;
        if (here[0] == '/' && here[1] == '/') {
            blank(scanner, strcspn(here, "\r\n"));
        } else if (here[0] == '/' && here[1] == '*') {
            const char *end = strstr(here + 2, "*/");
            if (!end) {
                return fail_here(scanner, ERROR_SYNTAX, "this comment is never closed");
            }
            blank(scanner, (size_t)(end + 2 - here));
        } else {
            return true;
        }
    }
}

/* The value of a \uXXXX escape, or 0 for anything else. */
static unsigned long unicode_escape(const char *text) {
    char digits[5] = "";
    if (text[0] != '\\' || text[1] != 'u' || strspn(text + 2, "0123456789abcdefABCDEF") < 4) {
        return 0;
    }
    memcpy(digits, text + 2, 4);
    return strtoul(digits, NULL, 16);
}

/* 0 for a bad escape, half a surrogate pair, or \u0000, which would cut a C string short. */
static int escape_length(const char *text) {
    if (text[1] && strchr("\"\\/bfnrt", text[1])) {
        return 2;
    }
    unsigned long unit = unicode_escape(text);
    if (unit >> 10 == 0xD800 >> 10) {
        return unicode_escape(text + 6) >> 10 == 0xDC00 >> 10 ? 12 : 0;
    }
    return unit == 0 || unit >> 10 == 0xDC00 >> 10 ? 0 : 6;
}

static bool scan_string(Scanner *scanner) {
    scanner->at++;
    while (peek(scanner) != '"') {
        const char *here = scanner->text + scanner->at;
        uint32_t character;
        int length = utf8_decode(here, &character);
        if (length == 0 || character < ' ') {
            return fail_expected(scanner, "a closing quote on this line");
        }
        if (character == '\\') {
            length = escape_length(here);
        }
        if (length == 0) {
            return fail_here(scanner, ERROR_SYNTAX,
                             here[1] == 'u'
                                 ? "this \\u escape is not a character that text can hold"
                                 : "bad escape; write a backslash as \\\\");
        }
        scanner->at += (size_t)length;
    }
    scanner->at++;
    return true;
}

static bool scan_digits(Scanner *scanner) {
    size_t count = strspn(scanner->text + scanner->at, "0123456789");
    scanner->at += count;
    return count > 0 || fail_expected(scanner, "a digit");
}

static bool scan_number(Scanner *scanner) {
    enum {
        LONGEST = 63
    }; /* cJSON reads no further */
    size_t start = scanner->at;
    scanner->at += peek(scanner) == '-';
    if (peek(scanner) == '0' && isdigit((unsigned char)scanner->text[scanner->at + 1])) {
        return fail_here(scanner, ERROR_SYNTAX,
                         "a number cannot start with 0; if this is a decimal comma, use a point");
    }
    bool scanned = scan_digits(scanner);
    if (scanned && peek(scanner) == '.') {
        scanner->at++;
        scanned = scan_digits(scanner);
    }
    bool has_exponent = scanned && (peek(scanner) == 'e' || peek(scanner) == 'E');
    if (has_exponent) {
        scanner->at++;
        scanner->at += peek(scanner) == '+' || peek(scanner) == '-';
        scanned = scan_digits(scanner);
    }
    if (scanned && (scanner->at - start > LONGEST ||
                    (has_exponent && isinf(strtod(scanner->text + start, NULL))))) {
        scanner->at = start;
        return fail_here(scanner, ERROR_OUT_OF_RANGE, "this number is too large or too long");
    }
    return scanned;
}

/* When the member at `start` is the next step of `wanted`, notes it and returns the other steps. */
static const char *follow(Scanner *scanner, const char *wanted, size_t start, bool matches) {
    if (!matches) {
        return NULL;
    }
    if (scanner->depth >= scanner->found_steps) {
        scanner->found_steps = scanner->depth;
        scanner->found_at = start;
    }
    const char *dot = strchr(wanted, '.');
    return dot ? dot + 1 : NULL;
}

static bool key_is_step(const char *key, size_t length, const char *wanted) {
    bool same = wanted && strcspn(wanted, ".") == length;
    for (size_t i = 0; same && i < length; i++) {
        same = name_fold(key[i]) == name_fold(wanted[i]);
    }
    return same;
}

static bool scan_member(Scanner *scanner, const char *wanted) {
    size_t start = scanner->at;
    if (isdigit((unsigned char)peek(scanner)) && scanner->text[start - 1] == ',') {
        return fail_here(scanner, ERROR_SYNTAX, "this looks like a decimal comma; use a point");
    }
    if (peek(scanner) != '"') {
        return fail_expected(scanner, "a field name in quotes or '}'");
    }
    if (!scan_string(scanner)) {
        return false;
    }
    bool matches = key_is_step(scanner->text + start + 1, scanner->at - start - 2, wanted);
    if (!skip_space(scanner)) {
        return false;
    }
    if (peek(scanner) != ':') {
        return fail_expected(scanner, "':'");
    }
    scanner->at++;
    return scan_value(scanner, follow(scanner, wanted, start, matches));
}

static bool scan_element(Scanner *scanner, const char *wanted, int index) {
    bool matches = wanted && isdigit((unsigned char)*wanted) && strtol(wanted, NULL, 10) == index;
    return scan_value(scanner, follow(scanner, wanted, scanner->at, matches));
}

static bool scan_comma(Scanner *scanner, char closer) {
    if (!skip_space(scanner)) {
        return false;
    }
    if (peek(scanner) != ',') {
        return peek(scanner) == closer ||
               fail_expected(scanner, closer == '}' ? "',' or '}'" : "',' or ']'");
    }
    size_t comma = scanner->at++;
    if (!skip_space(scanner)) {
        return false;
    }
    if (peek(scanner) == closer && scanner->editable) {
        scanner->editable[comma] = ' ';
    }
    return true;
}

static bool scan_container(Scanner *scanner, const char *wanted, char closer) {
    if (++scanner->depth > JSON_MAX_DEPTH) {
        fail_here(scanner, ERROR_LIMIT, "nested too deeply");
        error_append(scanner->error, "; the limit is %d levels", JSON_MAX_DEPTH);
        return false;
    }
    scanner->at++;
    if (!skip_space(scanner)) {
        return false;
    }
    for (int index = 0; peek(scanner) != closer; index++) {
        if (scanner->most_members > 0 && index == scanner->most_members) {
            fail_here(scanner, ERROR_LIMIT, "too many members");
            error_append(scanner->error, "; the limit is %d", scanner->most_members);
            return false;
        }
        if (scanner->most_values > 0 && ++scanner->value_count > scanner->most_values) {
            fail_here(scanner, ERROR_LIMIT, "too many values");
            error_append(scanner->error, "; the limit is %d", scanner->most_values);
            return false;
        }
        bool scanned =
            closer == '}' ? scan_member(scanner, wanted) : scan_element(scanner, wanted, index);
        if (!scanned || !scan_comma(scanner, closer)) {
            return false;
        }
    }
    scanner->at++;
    scanner->depth--;
    return true;
}

static bool scan_value(Scanner *scanner, const char *wanted) {
    static const char *const words[] = {"true", "false", "null"};
    if (!skip_space(scanner)) {
        return false;
    }
    char first = peek(scanner);
    if (first == '{' || first == '[') {
        return scan_container(scanner, wanted, first == '{' ? '}' : ']');
    }
    if (first == '"') {
        return scan_string(scanner);
    }
    if (first == '-' || isdigit((unsigned char)first)) {
        return scan_number(scanner);
    }
    for (int i = 0; i < COUNT_OF(words); i++) {
        if (strncmp(scanner->text + scanner->at, words[i], strlen(words[i])) == 0) {
            scanner->at += strlen(words[i]);
            return true;
        }
    }
    return fail_expected(scanner, "a value");
}

static bool scan_text(Scanner scanner, char *text, size_t size) {
    scanner.text = scanner.editable = text;
    if (strlen(text) < size) {
        scanner.at = strlen(text);
        return fail_here(&scanner, ERROR_SYNTAX, "a NUL byte; this is not a text file");
    }
    if (!scan_value(&scanner, NULL) || !skip_space(&scanner)) {
        return false;
    }
    return scanner.at == size || fail_expected(&scanner, "the end of the text");
}

bool json_scan(char *text, size_t size, Error *error) {
    return scan_text((Scanner){.error = error, .most_members = JSON_MAX_MEMBERS}, text, size);
}

bool json_scan_large(char *text, size_t size, int most_values, Error *error) {
    return scan_text((Scanner){.error = error, .most_values = most_values}, text, size);
}

int json_locate(const char *text, const char *path, int *line, int *column) {
    Error unused;
    Scanner scanner = {.text = text, .error = &unused};
    scan_value(&scanner, path);
    if (scanner.found_steps > 0) {
        line_and_column_of(text, scanner.found_at, line, column);
    }
    return scanner.found_steps;
}

const char *json_find(const char *text, const char *path) {
    Error unused;
    Scanner scanner = {.text = text, .error = &unused};
    scan_value(&scanner, path);
    return scanner.found_steps > 0 ? text + scanner.found_at : text;
}
