// Makes the standard's globals. Each installer is in the file or folder named after its global.
#pragma once

void builtins_install(void);

void array_install(void);
void array_buffer_install(void);
void atomics_install(void);
void boolean_install(void);
void collections_install(void);
void data_view_install(void);
void date_install(void);
void disposable_stack_install(void);
void error_install(void);
void function_prototype_install(void);
void iterator_install(void);
void json_install(void);
void math_install(void);
void number_install(void);
void object_install(void);
void promise_install(void);
void proxy_install(void);
void reflect_install(void);
void regexp_install(void);
void string_install(void);
void symbol_install(void);
void typed_array_install(void);
void uri_install(void);
void weak_collections_install(void);
void weak_references_install(void);
