// Writes a .tscope file: a SQLite database with a table for each row type, and one of bodies.
//
// It keeps a rollback journal, not a write-ahead log, so that between commits the file is whole by
// itself, whenever the process dies.
#include "trace/catalog.h"
#include "trace/database.h"
#include "trace/files.h"
#include "trace/sink.h"

#include <unistd.h>

typedef struct {
  TraceSink sink;
  sqlite3 *database;
  sqlite3_stmt *inserts[TABLE_COUNT], *insert_body;
  int pack_level;
  Text packed, failure;
} FileSink;

static bool check(FileSink *file, int status) {
  if (status != SQLITE_OK && status != SQLITE_DONE && !file->failure.length)
    text_add(&file->failure, sqlite3_errmsg(file->database));
  return !file->failure.length;
}

static void execute(FileSink *file, const char *sql) {
  if (!file->failure.length) check(file, sqlite3_exec(file->database, sql, NULL, NULL, NULL));
}

static const char *column_type(FieldType type) {
  switch (type) {
  case FIELD_DOUBLE: return "REAL";
  case FIELD_ENUM:
  case FIELD_STRING: return "TEXT";
  case FIELD_LONG_STRING: return "BLOB";
  default: return "INTEGER";
  }
}

static void create_table(FileSink *file, Table table) {
  const RecordType *type = &trace_tables[table];
  Text sql = {0};
  text_printf(&sql, "CREATE TABLE %s (", type->name);
  for (uint32_t i = 0; i < type->field_count; i++)
    text_printf(&sql, "\"%s\" %s, ", type->fields[i].name, column_type(type->fields[i].type));
  for (uint32_t i = 0; i < type->key_count; i++)
    text_printf(&sql, "%s\"%s\"", i ? ", " : "PRIMARY KEY (", type->fields[i].name);
  text_add(&sql, type->key_count > 1 ? ")) WITHOUT ROWID" : "))");
  execute(file, sql.chars);

  text_clear(&sql);
  text_printf(&sql, "INSERT OR REPLACE INTO %s VALUES (?", type->name);
  for (uint32_t i = 1; i < type->field_count; i++) text_add(&sql, ", ?");
  text_add_char(&sql, ')');
  check(file, sqlite3_prepare_v2(file->database, sql.chars, -1, &file->inserts[table], NULL));
  text_free(&sql);
}

static void bind_packed(FileSink *file, sqlite3_stmt *insert, int column, const char *bytes,
                        size_t length) {
  text_clear(&file->packed);
  bytes_pack(&file->packed, bytes, length, file->pack_level);
  sqlite3_bind_blob64(insert, column, file->packed.chars, file->packed.length, SQLITE_STATIC);
}

// What is not known is left NULL, except in a key.
static void bind_field(FileSink *file, sqlite3_stmt *insert, int column, const Field *field,
                       const void *row, bool is_key) {
  int64_t number = NO_ID;
  const char *string = NULL;
  switch (field->type) {
  case FIELD_INT32: number = FIELD_AT(int32_t, row, field); break;
  case FIELD_INT64: number = FIELD_AT(int64_t, row, field); break;
  case FIELD_BOOL: number = FIELD_AT(bool, row, field); break;
  case FIELD_DOUBLE: sqlite3_bind_double(insert, column, FIELD_AT(double, row, field)); return;
  case FIELD_ENUM: string = field->names[FIELD_AT(unsigned, row, field)]; break;
  default: string = FIELD_AT(const char *, row, field);
  }
  if (string && field->type == FIELD_LONG_STRING)
    bind_packed(file, insert, column, string, strlen(string));
  else if (string)
    sqlite3_bind_text(insert, column, string, -1, SQLITE_STATIC);
  else if (number != NO_ID || is_key)
    sqlite3_bind_int64(insert, column, number);
}

static void run_insert(FileSink *file, sqlite3_stmt *insert) {
  if (sqlite3_get_autocommit(file->database)) execute(file, "BEGIN");
  check(file, sqlite3_step(insert));
  sqlite3_reset(insert);
  sqlite3_clear_bindings(insert);
}

static void write_row(TraceSink *sink, Table table, const void *row) {
  FileSink *file = (FileSink *)sink;
  if (file->failure.length) return;
  const RecordType *type = &trace_tables[table];
  for (uint32_t i = 0; i < type->field_count; i++)
    bind_field(file, file->inserts[table], (int)i + 1, &type->fields[i], row, i < type->key_count);
  run_insert(file, file->inserts[table]);
}

static void write_body(TraceSink *sink, int32_t compilation, const char *bytes, size_t length) {
  FileSink *file = (FileSink *)sink;
  if (file->failure.length) return;
  sink->body_count++;
  sqlite3_bind_int(file->insert_body, 1, compilation);
  bind_packed(file, file->insert_body, 2, bytes, length);
  run_insert(file, file->insert_body);
}

static void commit(TraceSink *sink) {
  FileSink *file = (FileSink *)sink;
  if (!sqlite3_get_autocommit(file->database)) execute(file, "COMMIT");
}

static bool close_file(TraceSink *sink, Text *error) {
  FileSink *file = (FileSink *)sink;
  commit(sink);
  for (Table table = 0; table < TABLE_COUNT; table++) sqlite3_finalize(file->inserts[table]);
  sqlite3_finalize(file->insert_body);
  sqlite3_close(file->database);
  bool stored = !file->failure.length;
  if (!stored) text_printf(error, "cannot write the trace: %s", file->failure.chars);
  text_free(&file->packed);
  text_free(&file->failure);
  free(file);
  return stored;
}

static void create_schema(FileSink *file) {
  Text sql = {0};
  text_printf(&sql,
              "PRAGMA page_size = 1024; PRAGMA synchronous = OFF; BEGIN;"
              "PRAGMA application_id = %d; PRAGMA user_version = %d;"
              "CREATE TABLE bodies (compilation INTEGER PRIMARY KEY, body BLOB)",
              TRACE_APPLICATION_ID, TRACE_FORMAT);
  execute(file, sql.chars);
  text_free(&sql);
  for (Table table = 0; table < TABLE_COUNT; table++) create_table(file, table);
  check(file, sqlite3_prepare_v2(file->database, "INSERT OR REPLACE INTO bodies VALUES (?, ?)", -1,
                                 &file->insert_body, NULL));
  commit(&file->sink);
}

TraceSink *sink_to_file(const char *path, int pack_level, Text *error) {
  FileSink *file = xcalloc(1, sizeof *file);
  file->sink = (TraceSink){write_row, write_body, commit, close_file, 0};
  file->pack_level = pack_level;
  if (check(file, trace_open_database(path, SQLITE_OPEN_CREATE, &file->database)))
    create_schema(file);
  if (!file->failure.length) return &file->sink;
  close_file(&file->sink, error);
  return NULL;
}

static bool add_trace(TraceSink *sink, const Trace *trace, Progress *progress, Text *error) {
  for (Table table = 0; table < TABLE_COUNT; table++)
    for (uint32_t i = 0; i < catalog_count(trace, table); i++)
      sink->row(sink, table, catalog_row(trace, table, i));
  BodySource *bodies = trace->storage->bodies;
  Text bytes = {0};
  bool read = true;
  for (uint32_t i = 0; i < trace->compilations.count && read; i++) {
    int32_t id = trace->compilations.items[i].id;
    text_clear(&bytes);
    read = bodies->read(bodies, trace, id, &bytes, error);
    if (read && bytes.length) sink->body(sink, id, bytes.chars, bytes.length);
    if (progress) progress(i + 1, trace->compilations.count);
  }
  text_free(&bytes);
  return read;
}

// One that a killed recorder left there would be played back into the new file.
static void remove_journal(const char *path) {
  Text journal = {0};
  text_printf(&journal, "%s-journal", path);
  unlink(journal.chars);
  text_free(&journal);
}

bool trace_save(const Trace *trace, const char *path, const char *name, Progress *progress,
                Text *error) {
  char *draft = file_draft(path, error);
  TraceSink *sink = draft ? sink_to_file(draft, PACK_SMALL, error) : NULL;
  bool saved = sink && add_trace(sink, trace, progress, error);
  if (sink) {
    sink_fact(sink, "trace", "name", name);
    saved &= sink->close(sink, error);
  }
  if (draft && !saved) unlink(draft);
  if (saved) remove_journal(path);
  saved = saved && file_publish(draft, path, error);
  free(draft);
  return saved;
}
