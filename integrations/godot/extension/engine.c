#include "engine.h"

#include <gdextension_interface.h>

#include <math.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#define EXPORTED __declspec(dllexport)
#else
#define EXPORTED __attribute__((visibility("default")))
#endif

/* Godot's opaque values: a String or StringName is one pointer, and a Variant up to 40 bytes. */
typedef void *engine_name;
typedef struct variant {
    uint64_t opaque[5];
} variant;

static struct {
    GDExtensionClassLibraryPtr library;
    GDExtensionInterfacePrintError print_error;
    GDExtensionInterfaceStringNameNewWithLatin1Chars string_name_new_with_latin1_chars;
    GDExtensionInterfaceClassdbConstructObject2 classdb_construct_object2;
    GDExtensionInterfaceClassdbRegisterExtensionClass5 classdb_register_extension_class5;
    GDExtensionInterfaceClassdbRegisterExtensionClassMethod classdb_register_extension_class_method;
    GDExtensionInterfaceClassdbUnregisterExtensionClass classdb_unregister_extension_class;
    GDExtensionInterfaceObjectSetInstance object_set_instance;
    GDExtensionInterfaceGetVariantFromTypeConstructor get_variant_from_type_constructor;
    GDExtensionInterfaceGetVariantToTypeConstructor get_variant_to_type_constructor;
    GDExtensionInterfaceVariantGetType variant_get_type;
    GDExtensionVariantGetInternalPtrFunc (*variant_get_ptr_internal_getter)(GDExtensionVariantType);
    GDExtensionInterfaceVariantGetPtrDestructor variant_get_ptr_destructor;
    GDExtensionInterfaceVariantConstruct variant_construct;
    GDExtensionInterfaceVariantCall variant_call;
    GDExtensionInterfacePackedByteArrayOperatorIndex packed_byte_array_operator_index;
    GDExtensionInterfacePackedByteArrayOperatorIndexConst packed_byte_array_operator_index_const;
    engine_name own_class, parent_class, size, resize;
} godot;

static engine_name new_name(const char *text) {
    engine_name name = NULL;
    godot.string_name_new_with_latin1_chars(&name, text, false);
    return name;
}

static void free_name(engine_name name) {
    godot.variant_get_ptr_destructor(GDEXTENSION_VARIANT_TYPE_STRING_NAME)(&name);
}

static double to_number(GDExtensionVariantPtr value) {
    double number = 0;
    godot.get_variant_to_type_constructor(GDEXTENSION_VARIANT_TYPE_FLOAT)(&number, value);
    return number;
}

static GDExtensionTypePtr to_byte_array(GDExtensionVariantPtr value) {
    return godot.variant_get_ptr_internal_getter(GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY)(value);
}

static size_t length_of(GDExtensionVariantPtr array) {
    variant length;
    GDExtensionCallError error;
    godot.variant_call(array, &godot.size, NULL, 0, &length, &error);
    return (size_t)to_number(&length);
}

void engine_return_number(engine_call *call, double number) {
    godot.get_variant_from_type_constructor(GDEXTENSION_VARIANT_TYPE_FLOAT)(call->result, &number);
}

void *engine_return_bytes(engine_call *call, size_t count) {
    GDExtensionCallError error;
    GDExtensionInt wanted = (GDExtensionInt)count;
    variant length;
    variant outcome;
    godot.variant_construct(GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY, call->result, NULL, 0, &error);
    godot.get_variant_from_type_constructor(GDEXTENSION_VARIANT_TYPE_INT)(&length, &wanted);
    godot.variant_call(call->result, &godot.resize, (GDExtensionConstVariantPtr[]){&length}, 1, &outcome, &error);
    if (count == 0 || length_of(call->result) != count) {
        return NULL;
    }
    return memset(godot.packed_byte_array_operator_index(to_byte_array(call->result), 0), 0, count);
}

void engine_return_copy(engine_call *call, const void *memory, size_t count) {
    void *room = engine_return_bytes(call, count);
    if (room) {
        memcpy(room, memory, count);
    }
}

void engine_log_error(const char *message) {
    godot.print_error(message, field_class.name, "depthfx", 0, true);
}

static bool read_argument(const engine_method *method, int index, GDExtensionConstVariantPtr given, engine_call *call) {
    /* The interface's readers take a mutable Variant, though they change nothing. */
    union {
        GDExtensionConstVariantPtr given;
        GDExtensionVariantPtr read;
    } value = {given};
    GDExtensionVariantType type = godot.variant_get_type(given);
    if (index >= method->byte_arrays) {
        bool numeric = type == GDEXTENSION_VARIANT_TYPE_INT || type == GDEXTENSION_VARIANT_TYPE_FLOAT;
        double number = numeric ? to_number(value.read) : NAN;
        call->numbers[index - method->byte_arrays] = number;
        return fabs(number) < HUGE_VAL;
    }
    if (type != GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY) {
        return false;
    }
    engine_bytes *bytes = &call->bytes[index];
    bytes->count = length_of(value.read);
    if (bytes->count > 0) {
        bytes->data = godot.packed_byte_array_operator_index_const(to_byte_array(value.read), 0);
    }
    return true;
}

static void call_method(void *entry, GDExtensionClassInstancePtr instance, const GDExtensionConstVariantPtr *arguments,
                        GDExtensionInt count, GDExtensionVariantPtr result, GDExtensionCallError *error) {
    const engine_method *method = entry;
    engine_call call = {.result = result};
    bool valid = count == method->byte_arrays + method->numbers;
    for (int i = 0; valid && i < count; i++) {
        valid = read_argument(method, i, arguments[i], &call);
    }
    error->error = GDEXTENSION_CALL_OK;
    if (valid) {
        method->run(instance, &call);
    } else {
        engine_log_error("depthfx: the ground was given a position or a setting that is not a finite number.");
    }
}

static GDExtensionObjectPtr create_instance(void *unused, GDExtensionBool notify) {
    (void)unused;
    (void)notify;
    void *instance = calloc(1, field_class.instance_size);
    if (!instance) {
        return NULL;
    }
    GDExtensionObjectPtr object = godot.classdb_construct_object2(&godot.parent_class);
    godot.object_set_instance(object, &godot.own_class, instance);
    return object;
}

static void free_instance(void *unused, GDExtensionClassInstancePtr instance) {
    (void)unused;
    field_class.release(instance);
    free(instance);
}

static void initialize(void *unused, GDExtensionInitializationLevel level) {
    (void)unused;
    if (level != GDEXTENSION_INITIALIZATION_SCENE) {
        return;
    }
    godot.own_class = new_name(field_class.name);
    godot.parent_class = new_name("RefCounted");
    godot.size = new_name("size");
    godot.resize = new_name("resize");
    const GDExtensionClassCreationInfo5 description = {
        .is_exposed = true, .create_instance_func = create_instance, .free_instance_func = free_instance};
    godot.classdb_register_extension_class5(godot.library, &godot.own_class, &godot.parent_class, &description);
    for (size_t i = 0; i < field_class.method_count; i++) {
        engine_name name = new_name(field_class.methods[i].name);
        /* Godot calls a method with a variable number of arguments through Variants only. */
        const GDExtensionClassMethodInfo method = {.name = &name,
                                                   .method_userdata = &field_class.methods[i],
                                                   .call_func = call_method,
                                                   .method_flags = GDEXTENSION_METHOD_FLAG_VARARG};
        godot.classdb_register_extension_class_method(godot.library, &godot.own_class, &method);
        free_name(name);
    }
}

static void deinitialize(void *unused, GDExtensionInitializationLevel level) {
    (void)unused;
    if (level != GDEXTENSION_INITIALIZATION_SCENE) {
        return;
    }
    godot.classdb_unregister_extension_class(godot.library, &godot.own_class);
    free_name(godot.own_class);
    free_name(godot.parent_class);
    free_name(godot.size);
    free_name(godot.resize);
}

static bool load(GDExtensionInterfaceGetProcAddress find, const char *name, void *function) {
    GDExtensionInterfaceFunctionPtr found = find(name);
    memcpy(function, &found, sizeof found);
    return found != NULL;
}

#define LOAD(function) load(find, #function, &godot.function)

EXPORTED GDExtensionBool depthfx_godot_init(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library,
                                            GDExtensionInitialization *steps);

GDExtensionBool depthfx_godot_init(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library,
                                   GDExtensionInitialization *steps) {
    godot.library = library;
    *steps = (GDExtensionInitialization){GDEXTENSION_INITIALIZATION_SCENE, NULL, initialize, deinitialize};
    return LOAD(print_error) && LOAD(string_name_new_with_latin1_chars) && LOAD(classdb_construct_object2) &&
           LOAD(classdb_register_extension_class5) && LOAD(classdb_register_extension_class_method) &&
           LOAD(classdb_unregister_extension_class) && LOAD(object_set_instance) &&
           LOAD(get_variant_from_type_constructor) && LOAD(get_variant_to_type_constructor) && LOAD(variant_get_type) &&
           LOAD(variant_get_ptr_internal_getter) && LOAD(variant_get_ptr_destructor) && LOAD(variant_construct) &&
           LOAD(variant_call) && LOAD(packed_byte_array_operator_index) && LOAD(packed_byte_array_operator_index_const);
}
