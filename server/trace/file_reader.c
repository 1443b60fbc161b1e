// Reads a .tscope file, which may be damaged or come from a stranger.
#include "trace/catalog.h"
#include "trace/database.h"
#include "trace/quota.h"
#include "trace/sink.h"
#include "trace/utf8.h"

#include <errno.h>
#include <math.h>
#include <unistd.h>

typedef struct {
  BodySource source;
  sqlite3 *database;
  pthread_mutex_t lock;
} FileReader;

static bool read_body(BodySource *source, UNUSED const Trace *trace, int32_t compilation,
                      Text *bytes, Text *error) {
  FileReader *file = (FileReader *)source;
  pthread_mutex_lock(&file->lock);
  sqlite3_stmt *select = NULL;
  sqlite3_prepare_v2(file->database, "SELECT body FROM bodies WHERE compilation = ?", -1, &select,
                     NULL);
  sqlite3_bind_int(select, 1, compilation);
  int status = sqlite3_step(select);
  bool read = status == SQLITE_DONE;
  if (status == SQLITE_ROW) {
    const void *packed = sqlite3_column_blob(select, 0);
    read = bytes_unpack(bytes, packed, (size_t)sqlite3_column_bytes(select, 0), QUOTA_BODY_BYTES);
  }
  sqlite3_finalize(select);
  pthread_mutex_unlock(&file->lock);
  if (!read) text_printf(error, "compilation %d is damaged in the trace file", compilation);
  return read;
}

static void close_file(BodySource *source) {
  FileReader *file = (FileReader *)source;
  sqlite3_close(file->database);
  pthread_mutex_destroy(&file->lock);
  free(file);
}

typedef struct {
  sqlite3_stmt *select;
  Arena strings; // of the current row
  size_t source_bytes_left;
} RowReader;

static const char *read_string(RowReader *reader, int column, bool packed) {
  const void *bytes = sqlite3_column_blob(reader->select, column);
  size_t length = (size_t)sqlite3_column_bytes(reader->select, column);
  Text unpacked = {0};
  char *string = NULL;
  if (!packed) {
    string = arena_strndup(&reader->strings, bytes ? bytes : "", length);
  } else if (bytes_unpack(&unpacked, bytes, length, reader->source_bytes_left)) {
    string = arena_strndup(&reader->strings, unpacked.chars, length = unpacked.length);
    reader->source_bytes_left -= length;
  }
  if (string) utf8_repair(string, length);
  text_free(&unpacked);
  return string;
}

static bool read_enum(const Field *field, const char *name, void *row) {
  for (unsigned i = 0; name && field->names[i]; i++)
    if (strcmp(field->names[i], name) == 0) return FIELD_AT(unsigned, row, field) = i, true;
  return false;
}

static bool read_field(RowReader *reader, int column, const Field *field, void *row) {
  sqlite3_stmt *select = reader->select;
  bool known = sqlite3_column_type(select, column) != SQLITE_NULL;
  int64_t number = known && field->type <= FIELD_BOOL ? sqlite3_column_int64(select, column) : -1;
  switch (field->type) {
  case FIELD_INT32: FIELD_AT(int32_t, row, field) = (int32_t)number; return true;
  case FIELD_INT64: FIELD_AT(int64_t, row, field) = number; return true;
  case FIELD_BOOL: FIELD_AT(bool, row, field) = number > 0; return true;
  case FIELD_DOUBLE:
    FIELD_AT(double, row, field) = known ? sqlite3_column_double(select, column) : NAN;
    return true;
  case FIELD_ENUM: return read_enum(field, (const char *)sqlite3_column_text(select, column), row);
  default:
    if (!known) return true;
    FIELD_AT(const char *, row, field) =
        read_string(reader, column, field->type == FIELD_LONG_STRING);
    return FIELD_AT(const char *, row, field) != NULL;
  }
}

static bool read_table(sqlite3 *database, Trace *trace, Table table) {
  const RecordType *type = &trace_tables[table];
  Text sql = {0};
  for (uint32_t i = 0; i < type->field_count; i++)
    text_printf(&sql, "%s[%s]", i ? ", " : "SELECT ", type->fields[i].name);
  text_printf(&sql, " FROM %s", type->name);
  RowReader reader = {.source_bytes_left = QUOTA_SOURCE_BYTES};
  int status = sqlite3_prepare_v2(database, sql.chars, -1, &reader.select, NULL);
  bool sound = status == SQLITE_OK;
  while (sound && (status = sqlite3_step(reader.select)) == SQLITE_ROW) {
    AnyRow row;
    memset(&row, 0, sizeof row);
    for (uint32_t i = 0; i < type->field_count && sound; i++)
      sound = read_field(&reader, (int)i, &type->fields[i], &row);
    if (sound) catalog_add(trace, table, &row);
    if (reader.strings.size > MEGABYTE) arena_free(&reader.strings);
  }
  sqlite3_finalize(reader.select);
  arena_free(&reader.strings);
  text_free(&sql);
  return sound && status == SQLITE_DONE;
}

static int query_number(sqlite3 *database, const char *sql) {
  sqlite3_stmt *select = NULL;
  sqlite3_prepare_v2(database, sql, -1, &select, NULL);
  int number = sqlite3_step(select) == SQLITE_ROW ? sqlite3_column_int(select, 0) : -1;
  sqlite3_finalize(select);
  return number;
}

// Views and generated columns would let a file make us compute whatever it likes.
static void distrust_schema(sqlite3 *database) {
  sqlite3_db_config(database, SQLITE_DBCONFIG_DEFENSIVE, 1, NULL);
  sqlite3_db_config(database, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, NULL);
  sqlite3_db_config(database, SQLITE_DBCONFIG_ENABLE_VIEW, 0, NULL);
  sqlite3_drop_modules(database, NULL);
  sqlite3_limit(database, SQLITE_LIMIT_FUNCTION_ARG, 0);
  sqlite3_exec(database, "PRAGMA cell_size_check = ON", NULL, NULL, NULL);
}

static bool read_catalog(sqlite3 *database, Trace *trace, Table table_count, const char *path,
                         Text *error) {
  distrust_schema(database);
  sqlite3_exec(database, "BEGIN", NULL, NULL, NULL); // one moment of a trace that is still growing
  int application = query_number(database, "PRAGMA application_id");
  int format = query_number(database, "PRAGMA user_version");
  if (application != TRACE_APPLICATION_ID) {
    text_printf(error, "%s is not a Turboscope trace, or is cut short", path);
  } else if (format > TRACE_FORMAT) {
    text_printf(error, "%s has trace format %d, and this release reads up to format %d: upgrade",
                path, format, TRACE_FORMAT);
  }
  for (Table table = 0; table < table_count && !error->length; table++)
    if (!read_table(database, trace, table))
      text_printf(error, "%s is damaged: its %s cannot be read", path, trace_tables[table].name);
  sqlite3_exec(database, "COMMIT", NULL, NULL, NULL);
  return !error->length;
}

static Trace *open_tables(const char *path, Table table_count, char **error) {
  FileReader *file = xcalloc(1, sizeof *file);
  file->source = (BodySource){read_body, close_file};
  pthread_mutex_init(&file->lock, NULL);
  Trace *trace = catalog_new(&file->source);
  Text problem = {0};
  if (access(path, R_OK) != 0) {
    text_printf(&problem, "cannot read %s: %s", path, strerror(errno));
  } else if (trace_open_database(path, 0, &file->database) != SQLITE_OK) {
    text_printf(&problem, "cannot read %s: %s", path, sqlite3_errmsg(file->database));
  } else if (read_catalog(file->database, trace, table_count, path, &problem)) {
    catalog_finish(trace);
    return trace;
  }
  trace_close(trace);
  *error = text_take(&problem);
  return NULL;
}

Trace *trace_open(const char *path, char **error) { return open_tables(path, TABLE_COUNT, error); }

Trace *trace_open_facts(const char *path, char **error) {
  return open_tables(path, TABLE_FACTS + 1, error);
}

bool trace_recognizes(const char *bytes, size_t length) {
  static const char magic[] = "SQLite format 3";
  return length >= sizeof magic && memcmp(bytes, magic, sizeof magic) == 0;
}
