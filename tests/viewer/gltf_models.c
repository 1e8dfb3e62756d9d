/* glTF files that Assimp alone gets wrong, and damaged ones. */
#include "gltf_writer.h"
#include "program.h"

#include <stdio.h>
#include <unistd.h>

#define IN_RED ", 'color': '#ff0000'"
#define MOVING ", 'animation': 'Move'" IN_RED
#define CLIP(node, path, sampler)                                                                                      \
    "'animations': [{'name': 'Move', 'samplers': [{" sampler "}],"                                                     \
    "'channels': [{'sampler': 0, 'target': {'node': " #node ", 'path': '" path "'}}]}]"
#define TEXTURED(material, texture)                                                                                    \
    "'images': [{'uri': 'my%20swatch.png'}], 'samplers': [{'magFilter': 9728}],"                                       \
    "'textures': [{'source': 0, 'sampler': 0}],"                                                                       \
    "'materials': [{" material "'pbrMetallicRoughness': {'baseColorTexture': {'index': 0" texture "}}}]"
#define PLAIN_NODE ROOT_NODE ", 'nodes': [{'mesh': 0}], "
#define TEXTURED_MESH(uv) "'meshes': [{'primitives': [" SQUARE_WITH(", 'TEXCOORD_0': " #uv, ", 'material': 0") "]}], "

static picture show_gltf(const char *members, const char *object_keys, const char *flags) {
    write_gltf(members);
    write_scene("scene.json", "{" FRONT_VIEW ", 'objects': [{'model': 'model.gltf', 'unlit': true%s}]}", object_keys);
    return render(flags);
}

TEST(percent_signs_in_the_paths_of_buffers_and_images_are_decoded) {
    begin_gltf();
    write_swatch("my swatch.png");
    const picture image = show_gltf(PLAIN_NODE TEXTURED_MESH(2) TEXTURED("", ""), ", 'height': 2", "");
    assert_string_equal(viewer_errors(), "");
    assert_spans(image, RED, 0, 1, 1, 2);
    assert_spans(image, GREEN, 1, 2, 1, 2);
    assert_spans(image, WHITE, 1, 2, 0, 1);
    assert_int_equal(unlink("my swatch.png"), 0);
    assert_spans(render(""), WHITE, 0, 2, 0, 2);
    assert_contains(viewer_errors(), "warning: model.gltf: cannot read my swatch.png");
}

TEST(integer_texture_coordinates_and_a_texture_transform_are_followed) {
    begin_gltf();
    write_swatch("my swatch.png");
    add_accessor("'componentType': 5123, 'normalized': true, 'type': 'VEC2', 'count': 4",
                 (const uint16_t[]){0, 65535, 65535, 65535, 65535, 0, 0, 0}, 16);
    const picture image = show_gltf(PLAIN_NODE TEXTURED_MESH(3)
                                        TEXTURED("", ", 'extensions': {'KHR_texture_transform': {'offset': [0.5, 0]}}"),
                                    "", "");
    assert_spans(image, RED, 0.5, 1, 0.5, 1);
    assert_spans(image, BLUE, 0.5, 1, 0, 0.5);
}

static double hidden_behind_model(const char *object_keys) {
    write_scene("scene.json",
                "{" FRONT_VIEW ", 'styles': {'marked': {}}, 'objects': [{'model': 'model.gltf', 'height': 2%s},"
                "{'name': 'box', 'shape': 'box', 'size': [2, 2, 1], 'position': [1, 1, -3], 'style': 'marked'}]}",
                object_keys);
    render("--report report.json");
    return reported_hidden("box");
}

TEST(a_cut_out_hides_by_its_alpha_and_a_blended_material_only_with_alpha_cutoff) {
    begin_gltf();
    write_swatch("my swatch.png");
    write_gltf(PLAIN_NODE TEXTURED_MESH(2) TEXTURED("'alphaMode': 'MASK', ", ""));
    assert_near(hidden_behind_model(""), 0.75, 0.01);
    write_gltf(PLAIN_NODE TEXTURED_MESH(2) TEXTURED("'alphaMode': 'BLEND', ", ""));
    assert_near(hidden_behind_model(""), 0, 0);
    assert_near(hidden_behind_model(", 'alpha_cutoff': 0.5"), 0.75, 0.01);
}

static void add_one_joint_weights(void) {
    add_accessor("'componentType': 5121, 'type': 'VEC4', 'count': 4", (const uint8_t[16]){0}, 16);
    add_accessor("'componentType': 5121, 'normalized': true, 'type': 'VEC4', 'count': 4",
                 (const uint8_t[16]){[0] = 255, [4] = 255, [8] = 255, [12] = 255}, 16);
}

#define SKINNED_MESH "'meshes': [{'primitives': [" SQUARE_WITH(", 'JOINTS_0': 3, 'WEIGHTS_0': 4", "") "]}], "

TEST(a_joint_is_told_from_other_nodes_of_its_name) {
    begin_gltf();
    add_one_joint_weights();
    ADD_FLOATS("SCALAR", 1, 0, 2);
    ADD_FLOATS("VEC3", 3, 0, 0, 0, 4, 0, 0);
    const picture image =
        show_gltf("'scenes': [{'nodes': [0, 1, 2]}], 'nodes': ["
                  "{'name': 'Arm', 'mesh': 0, 'skin': 0, 'translation': [-3, 0, 0]}, {'name': 'Arm'},"
                  "{'name': 'Arm', 'translation': [-2, 0, 0]}], 'skins': [{'joints': [1]}], " SKINNED_MESH CLIP(
                      1, "translation", "'input': 5, 'output': 6"),
                  MOVING, "--time 3");
    assert_spans(image, RED, 2, 3, 0, 1);
}

TEST(height_and_footing_are_those_of_the_skinned_pose) {
    begin_gltf();
    add_one_joint_weights();
    const picture image =
        show_gltf("'scenes': [{'nodes': [0, 1]}], 'nodes': [{'mesh': 0, 'skin': 0},"
                  "{'scale': [50, 100, 1], 'translation': [0, 7, 0]}], " SKINNED_MESH "'skins': [{'joints': [1]}]",
                  ", 'height': 2, 'position': [0, -1, 0]" IN_RED, "");
    assert_spans(image, RED, 0, 1, -1, 1);
}

TEST(step_and_spline_curves_are_kept) {
    begin_gltf();
    ADD_FLOATS("SCALAR", 1, 0, 2);
    ADD_FLOATS("VEC3", 3, 0, 0, 0, 2, 0, 0);
    ADD_FLOATS("VEC3", 3, 0, 0, 0, 0, 0, 0, 4, 0, 0, 0, 0, 0, 2, 0, 0, 0, 0, 0);
    assert_spans(show_gltf(PLAIN_NODE SQUARE_MESH
                           "," CLIP(0, "translation", "'input': 3, 'output': 4, 'interpolation': 'STEP'"),
                           MOVING, "--time 1"),
                 RED, 0, 1, 0, 1);
    /* Halfway, a Hermite curve is at the mean, plus an eighth of the span times the difference of its tangents. */
    assert_spans(show_gltf(PLAIN_NODE SQUARE_MESH
                           "," CLIP(0, "translation", "'input': 3, 'output': 5, 'interpolation': 'CUBICSPLINE'"),
                           MOVING, "--time 1"),
                 RED, 2, 3, 0, 1);
}

TEST(a_sparse_morph_target_moves_the_mesh_and_its_outline) {
    begin_gltf();
    add_accessor("'componentType': 5121, 'type': 'SCALAR', 'count': 2", (const uint8_t[]){1, 2}, 2);
    ADD_FLOATS("VEC3", 3, 4, 0, 0, 4, 0, 0);
    add_accessor("'componentType': 5126, 'type': 'VEC3', 'count': 4, 'sparse': {'count': 2,"
                 "'indices': {'bufferView': 3, 'componentType': 5121}, 'values': {'bufferView': 4}}",
                 (const float[12]){0}, 48);
    ADD_FLOATS("SCALAR", 1, 0, 1);
    write_gltf(PLAIN_NODE "'meshes': [{'primitives': [" SQUARE_WITH("", ", 'targets': [{'POSITION': 5}]") "]}], " CLIP(
        0, "weights", "'input': 6, 'output': 6"));
    write_scene("scene.json", "{" FRONT_VIEW ", 'styles': {'marked': {'outline': {'color': '#ffffff'}}},"
                              "'objects': [{'model': 'model.gltf', 'unlit': true, 'style': 'marked'" MOVING "}]}");
    const picture image = render("--time 0.5");
    assert_spans(image, RED, 0, 3, 0, 1);
    assert_spans(image, WHITE, -0.1, 3.1, -0.1, 1.1);
}

TEST(instances_are_drawn_and_a_mirrored_one_keeps_its_front) {
    begin_gltf();
    ADD_FLOATS("VEC3", 3, -3, 0, 0, 0, 0, 0, 3, 1, 0);
    ADD_FLOATS("VEC3", 3, 1, 1, 1, 1, 1, 1, -1, 1, 1);
    const picture image = show_gltf(ROOT_NODE ", 'extensionsRequired': ['EXT_mesh_gpu_instancing'], " SQUARE_MESH
                                              ", 'nodes': [{'mesh': 0, 'extensions': {'EXT_mesh_gpu_instancing':"
                                              "{'attributes': {'TRANSLATION': 3, 'SCALE': 4}}}}]",
                                    IN_RED, "");
    assert_spans(image, RED, -3, 3, 0, 2);
    assert_int_equal(find_color(image, RED).count, 3 * PIXELS_A_METRE * PIXELS_A_METRE);
}

TEST(an_optional_extension_that_cannot_be_read_gets_a_warning) {
    begin_gltf();
    assert_spans(show_gltf(PLAIN_NODE SQUARE_MESH ", 'extensionsUsed': ['KHR_materials_transmission']", IN_RED, ""),
                 RED, 0, 1, 0, 1);
    assert_contains(viewer_errors(), "warning: model.gltf: it is shown without the glTF extension KHR_materials_trans");
}

static void assert_refused(const char *file, const char *reason) {
    assert_int_equal(run_viewer("render %s -o out.png", file), 1);
    assert_contains(viewer_errors(), file);
    assert_contains(viewer_errors(), reason);
}

TEST(what_cannot_be_shown_is_refused_with_its_cause) {
    static const char *const cases[][2] = {
        {PLAIN_NODE SQUARE_MESH ", 'extensionsRequired': ['EXT_meshopt_compression']", "EXT_meshopt_compression"},
        {PLAIN_NODE "'meshes': [{'primitives': [" SQUARE_WITH("", ", 'mode': 1") "]}]", "no triangles"},
        {ROOT_NODE ", 'nodes': [{}]", "no triangles"},
        {ROOT_NODE ", 'nodes': [{'children': [1]}, {'children': [0]}]", "form a loop"},
        {ROOT_NODE ", 'nodes': [{'mesh': 0, 'scale': [0, 0, 0]}], " SQUARE_MESH, "has no size"},
        {PLAIN_NODE "'meshes': [{'primitives': [{'attributes': {'POSITION': 3}}]}]", "outside its buffer view"},
        {PLAIN_NODE "'meshes': [{'primitives': [{'attributes': {'POSITION': 4}}]}]", "not finite"},
        {PLAIN_NODE "'meshes': [{'primitives': [{'attributes': {'POSITION': 5}, 'indices': 1}]}]", "its mesh lacks"},
        {PLAIN_NODE SQUARE_MESH "," CLIP(0, "rotation", "'input': 9, 'output': 0"), "an accessor is missing"}};
    begin_gltf();
    add_accessor("'componentType': 5126, 'type': 'VEC3', 'count': 900", (const float[3]){0}, 12);
    ADD_FLOATS("VEC3", 3, 0, NAN, 0);
    ADD_FLOATS("VEC3", 3, 0, 0, 0);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        write_gltf(cases[i][0]);
        assert_refused("model.gltf", cases[i][1]);
    }
    assert_int_equal(unlink("a buffer.bin"), 0);
    assert_refused("model.gltf", "cannot read a buffer.bin");
    write_glb(PLAIN_NODE SQUARE_MESH, 8);
    assert_refused("model.glb", "cut short");
    write_scene("model.glb", "version https://git-lfs.github.com/spec/v1\n");
    assert_refused("model.glb", "Git LFS pointer");
    write_scene("model.gltf", "{'asset': {'version': '1.0'}}");
    assert_refused("model.gltf", "not glTF 2");
}

TEST(an_unknown_clip_is_answered_with_the_known_ones) {
    begin_gltf();
    ADD_FLOATS("SCALAR", 1, 0, 1, 2, 3);
    write_gltf(PLAIN_NODE SQUARE_MESH "," CLIP(0, "translation", "'input': 3, 'output': 0"));
    write_scene("scene.json", "{'objects': [{'model': 'model.gltf', 'animation': 'Run'}]}");
    assert_refused("scene.json", "objects[0].animation: model.gltf has no clip \"Run\". It has: Move.");
}

TEST(a_model_on_its_own_is_fitted_into_a_demo_partly_behind_a_wall) {
    begin_gltf();
    write_glb(
        ROOT_NODE ", 'nodes': [{'mesh': 0, 'scale': [900, 900, 900], 'translation': [5000, -70, 0]}], " SQUARE_MESH, 0);
    assert_int_equal(run_viewer("render model.glb -o out.png --report report.json " PICTURE_SIZE), 0);
    assert_between(reported_hidden("model"), 0.1, 0.7);
}

TEST(a_mesh_shows_once_for_each_of_its_skins_and_once_with_none) {
    begin_gltf();
    add_one_joint_weights();
    const picture image =
        show_gltf("'scenes': [{'nodes': [0, 1, 2, 3, 4]}], 'nodes': [{'mesh': 0, 'skin': 0},"
                  "{'mesh': 0, 'skin': 1}, {'mesh': 0}, {'translation': [-3, 0, 0]},"
                  "{'translation': [2, 0, 0]}], " SKINNED_MESH "'skins': [{'joints': [3]}, {'joints': [4]}]",
                  IN_RED, "");
    assert_spans(image, RED, -3, 3, 0, 1);
    assert_int_equal(find_color(image, RED).count, 3 * PIXELS_A_METRE * PIXELS_A_METRE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(percent_signs_in_the_paths_of_buffers_and_images_are_decoded),
        cmocka_unit_test(integer_texture_coordinates_and_a_texture_transform_are_followed),
        cmocka_unit_test(a_cut_out_hides_by_its_alpha_and_a_blended_material_only_with_alpha_cutoff),
        cmocka_unit_test(a_joint_is_told_from_other_nodes_of_its_name),
        cmocka_unit_test(height_and_footing_are_those_of_the_skinned_pose),
        cmocka_unit_test(step_and_spline_curves_are_kept),
        cmocka_unit_test(a_sparse_morph_target_moves_the_mesh_and_its_outline),
        cmocka_unit_test(instances_are_drawn_and_a_mirrored_one_keeps_its_front),
        cmocka_unit_test(an_optional_extension_that_cannot_be_read_gets_a_warning),
        cmocka_unit_test(what_cannot_be_shown_is_refused_with_its_cause),
        cmocka_unit_test(an_unknown_clip_is_answered_with_the_known_ones),
        cmocka_unit_test(a_model_on_its_own_is_fitted_into_a_demo_partly_behind_a_wall),
        cmocka_unit_test(a_mesh_shows_once_for_each_of_its_skins_and_once_with_none),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
