// Date.parse: the standard's ISO format, and failing that the loose formats that Node accepts, such
// as "Tue, 3 Mar 2020 10:00:00 GMT+0100", "March 3, 2020 10:00 PM" and "2020/03/03".
#include "builtins/date/calendar.h"

#include <math.h>
#include <strings.h>

typedef struct {
  Chars text;
  uint32_t at;
  DateFields fields;
  double zone_minutes; // NaN for local time
} DateScanner;

static uint32_t peek(const DateScanner *scanner) {
  return scanner->at < scanner->text.length ? chars_at(scanner->text, scanner->at) : 0;
}

static bool accept(DateScanner *scanner, const char *choices) {
  bool found = unit_is_one_of(peek(scanner), choices);
  scanner->at += found;
  return found;
}

static bool at_digit(const DateScanner *scanner) { return peek(scanner) - '0' < 10; }
static bool at_letter(const DateScanner *scanner) { return (peek(scanner) | 0x20) - 'a' < 26; }
static bool at_end(const DateScanner *scanner) { return scanner->at == scanner->text.length; }

// NaN unless there are at least `fewest` digits. A NaN in any field spoils the result.
static double read_number(DateScanner *scanner, uint32_t fewest, uint32_t most) {
  double value = 0;
  uint32_t count = 0;
  for (; count < most && at_digit(scanner); count++, scanner->at++)
    value = value * 10 + (peek(scanner) - '0');
  return count >= fewest ? value : NAN;
}

static double read_milliseconds(DateScanner *scanner) {
  double value = at_digit(scanner) ? 0 : NAN;
  for (int weight = 100; at_digit(scanner); weight /= 10, scanner->at++)
    value += weight * (int)(peek(scanner) - '0');
  return value;
}

// After the hour and its colon.
static void read_rest_of_time(DateScanner *scanner, uint32_t fewest_digits) {
  scanner->fields.of[MINUTE] = read_number(scanner, fewest_digits, 2);
  if (!accept(scanner, ":")) return;
  scanner->fields.of[SECOND] = read_number(scanner, fewest_digits, 2);
  if (accept(scanner, ".")) scanner->fields.of[MILLISECOND] = read_milliseconds(scanner);
}

static int accept_sign(DateScanner *scanner) {
  return accept(scanner, "+") ? 1 : accept(scanner, "-") ? -1 : 0;
}

static double finish(const DateScanner *scanner) {
  const double *of = scanner->fields.of;
  bool is_midnight = of[HOUR] == 24 && of[MINUTE] + of[SECOND] + of[MILLISECOND] == 0;
  if (of[MONTH] < 0 || of[MONTH] > 11 || of[DAY] < 1 || of[DAY] > 31) return NAN;
  if ((of[HOUR] > 23 && !is_midnight) || of[MINUTE] > 59 || of[SECOND] > 59) return NAN;
  double time = calendar_join(&scanner->fields);
  return calendar_clip(isnan(scanner->zone_minutes) ? time_zone_to_utc(time)
                                                    : time - scanner->zone_minutes * MS_PER_MINUTE);
}

static bool read_iso_zone(DateScanner *scanner) {
  int sign = accept_sign(scanner);
  if (!sign) {
    scanner->zone_minutes = accept(scanner, "Zz") ? 0 : NAN;
    return true;
  }
  double hours = read_number(scanner, 2, 2);
  accept(scanner, ":");
  double minutes = read_number(scanner, 2, 2);
  scanner->zone_minutes = sign * (hours * 60 + minutes);
  return hours < 24 && minutes < 60;
}

// False if the text is not in this format.
static bool parse_iso(DateScanner *scanner, double *time) {
  double *of = scanner->fields.of;
  int sign = accept_sign(scanner);
  of[YEAR] = sign ? sign * read_number(scanner, 6, 6) : read_number(scanner, 4, 4);
  if (accept(scanner, "-")) {
    of[MONTH] = read_number(scanner, 2, 2) - 1;
    if (accept(scanner, "-")) of[DAY] = read_number(scanner, 2, 2);
  }
  if (isnan(of[YEAR] + of[MONTH] + of[DAY])) return false;
  bool valid = !(sign < 0 && of[YEAR] == 0);
  if (accept(scanner, "Tt")) {
    of[HOUR] = read_number(scanner, 2, 2);
    valid &= accept(scanner, ":");
    read_rest_of_time(scanner, 2);
    valid &= read_iso_zone(scanner);
    valid &= at_end(scanner);
  } else if (!at_end(scanner)) {
    return false;
  }
  *time = valid ? finish(scanner) : NAN;
  return true;
}

typedef struct {
  DateScanner scanner;
  double numbers[3]; // of the date, in the order written
  int number_count, named_month, half_day_hours;
  bool has_time, has_half_day;
} LooseDate;

static const struct {
  const char *name;
  int hours;
} ZONES[] = {{"ut", 0},   {"utc", 0},  {"gmt", 0},  {"z", 0},    {"edt", -4}, {"est", -5},
             {"cdt", -5}, {"cst", -6}, {"mdt", -6}, {"mst", -7}, {"pdt", -7}, {"pst", -8}};

// Unknown words, such as days of the week, may come before the first number.
static bool read_word(LooseDate *date) {
  char word[8] = {0};
  for (size_t length = 0; at_letter(&date->scanner); date->scanner.at++)
    if (length + 1 < sizeof word) word[length++] = (char)(peek(&date->scanner) | 0x20);
  for (int month = 0; month < 12; month++) {
    if (strncasecmp(word, MONTH_NAMES[month], 3) != 0) continue;
    date->named_month = month + 1;
    return true;
  }
  for (size_t i = 0; i < COUNT_OF(ZONES); i++) {
    if (strcmp(word, ZONES[i].name) != 0) continue;
    date->scanner.zone_minutes = ZONES[i].hours * 60;
    return true;
  }
  if (date->has_time && (strcmp(word, "am") == 0 || strcmp(word, "pm") == 0)) {
    date->half_day_hours = word[0] == 'p' ? 12 : 0;
    return date->has_half_day = true;
  }
  return !date->number_count && !date->has_time;
}

static bool read_loose_zone(DateScanner *scanner) {
  int sign = accept_sign(scanner);
  uint32_t start = scanner->at;
  double number = read_number(scanner, 1, 4), minutes = number * 60;
  if (scanner->at - start > 2)
    minutes = floor(number / 100) * 60 + fmod(number, 100);
  else if (accept(scanner, ":"))
    minutes += read_number(scanner, 1, 2);
  scanner->zone_minutes = sign * minutes;
  return !isnan(minutes);
}

static bool read_loose_number(LooseDate *date, int sign) {
  double number = sign * read_number(&date->scanner, 1, 9);
  if (accept(&date->scanner, ":")) {
    if (date->has_time) return false;
    date->scanner.fields.of[HOUR] = number;
    read_rest_of_time(&date->scanner, 1);
    return date->has_time = true;
  }
  if (date->number_count == COUNT_OF(date->numbers)) return false;
  date->numbers[date->number_count++] = number;
  accept(&date->scanner, "-");
  return true;
}

static void skip_comment(DateScanner *scanner) {
  for (uint32_t depth = 1; depth && !at_end(scanner); scanner->at++)
    depth += (peek(scanner) == '(') - (peek(scanner) == ')');
}

static bool read_loose_token(LooseDate *date) {
  DateScanner *scanner = &date->scanner;
  if (at_digit(scanner)) return read_loose_number(date, 1);
  if (at_letter(scanner)) return read_word(date);
  bool at_sign = peek(scanner) == '+' || peek(scanner) == '-';
  if (at_sign && (date->has_time || !isnan(scanner->zone_minutes))) return read_loose_zone(scanner);
  // A year before the year 0, as toString prints it.
  if (at_sign && date->named_month && date->number_count == 1 &&
      chars_at(scanner->text, scanner->at - 1) == ' ')
    return read_loose_number(date, accept_sign(scanner));
  if (accept(scanner, "("))
    skip_comment(scanner);
  else
    scanner->at++;
  return true;
}

// A first number that cannot be a day is the year; otherwise the order is the American one.
static void assign_numbers(LooseDate *date) {
  double *of = date->scanner.fields.of, *next = date->numbers;
  bool year_first = *next < 1 || *next > 31;
  if (year_first) of[YEAR] = *next++;
  of[MONTH] = (date->named_month ? date->named_month : *next++) - 1;
  of[DAY] = *next++;
  if (!year_first) of[YEAR] = *next;
  if (of[YEAR] >= 0 && of[YEAR] < 100) of[YEAR] += of[YEAR] < 50 ? 2000 : 1900;
}

static double parse_loosely(Chars text) {
  LooseDate date = {{text, .zone_minutes = NAN}, .numbers = {1, 1, 1}};
  while (!at_end(&date.scanner))
    if (!read_loose_token(&date)) return NAN;
  double *hour = &date.scanner.fields.of[HOUR];
  if (!date.number_count || (date.has_half_day && *hour > 12)) return NAN;
  if (date.has_half_day) *hour = fmod(*hour, 12) + date.half_day_hours;
  assign_numbers(&date);
  return finish(&date.scanner);
}

double date_parse(Chars text) {
  double time;
  return parse_iso(&(DateScanner){text, .fields.of[DAY] = 1}, &time) ? time : parse_loosely(text);
}
