/* OBJ and FBX files, as their authors' programs save them. */
#include "gltf_writer.h"
#include "program.h"

#define OBJ_SQUARE "v 0 0 0\r\nv 1 0 0\r\nv 1 1 0\r\nv 0 1 0\r\nvt 0 0\r\nvt 1 0\r\nvt 1 1\r\nvt 0 1\r\n"
#define OBJ_FACE "f 1/1 2/2 3/3 4/4\r\n"
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

static picture show(const char *file, const char *object_keys, const char *flags) {
    write_scene("scene.json", "{" FRONT_VIEW ", 'objects': [{'model': '%s', 'unlit': true%s}]}", file, object_keys);
    return render(flags);
}

TEST(an_obj_finds_a_texture_that_was_saved_with_a_windows_path) {
    write_swatch("my swatch.png");
    write_scene("Square.OBJ", "mtllib square.mtl\r\n" OBJ_SQUARE "usemtl leaf\r\n" OBJ_FACE);
    write_scene("square.mtl",
                "newmtl leaf\r\nKd 0.8 0.8 0.8\r\nmap_Kd C:\\Art\\my swatch.png\r\nmap_d C:\\Art\\my swatch.png\r\n");
    const picture image = show("Square.OBJ", ", 'height': 2", "");
    assert_string_equal(viewer_errors(), "");
    assert_true(color_at(image, 90, 30) >> 16 > 240 && (color_at(image, 90, 30) >> 8 & 255) < 60);
    assert_int_equal(color_at(image, 110, 50), BLACK);
}

TEST(a_byte_order_mark_changes_neither_an_obj_nor_its_materials) {
    write_scene("marked.obj", BYTE_ORDER_MARK OBJ_SQUARE "mtllib marked.mtl\r\nusemtl paint\r\n" OBJ_FACE);
    write_scene("marked.mtl", BYTE_ORDER_MARK "newmtl paint\r\nKd 0 0 1\r\n");
    assert_int_equal(find_color(show("marked.obj", "", ""), BLUE).count, PIXELS_A_METRE * PIXELS_A_METRE);
}

TEST(an_obj_without_its_materials_is_shown_with_a_warning) {
    write_scene("bare.obj", "mtllib gone.mtl\n" OBJ_SQUARE "usemtl leaf\n" OBJ_FACE);
    assert_spans(show("bare.obj", ", 'color': '#ff0000'", ""), RED, 0, 1, 0, 1);
    assert_contains(viewer_errors(), "warning: bare.obj: ");
    assert_contains(viewer_errors(), "gone.mtl");
}

/* In inches with Z up: 2.54 m wide and half as tall, and its clip moves it 2.54 m to the left in two seconds. */
static const char fbx_sign[] =
    "; FBX 7.4.0 project file\n"
    "FBXHeaderExtension: {\nFBXHeaderVersion: 1003\nFBXVersion: 7400\nCreator: 'A test'\n}\n"
    "GlobalSettings: {\nProperties70: {\nP: 'UpAxis', 'int', 'Integer', '',2\n"
    "P: 'UnitScaleFactor', 'double', 'Number', '',2.54\nP: 'TimeMode', 'enum', '', '',6\n}\n}\n"
    "Objects: {\n"
    "Geometry: 1, 'Geometry::Sign', 'Mesh' {\nVertices: *12 {\na: 0,0,0,100,0,0,100,0,50,0,0,50\n}\n"
    "PolygonVertexIndex: *4 {\na: 0,1,2,-4\n}\n}\n"
    "Model: 2, 'Model::Sign', 'Mesh' {\nVersion: 232\n}\n"
    "AnimationStack: 3, 'AnimStack::Rig|Slide', '' {\n}\n"
    "AnimationLayer: 4, 'AnimLayer::Base', '' {\n}\n"
    "AnimationCurveNode: 5, 'AnimCurveNode::T', '' {\n}\n"
    "AnimationCurve: 6, 'AnimCurve::', '' {\nKeyTime: *2 {\na: 0,92372316000\n}\nKeyValueFloat: *2 {\na: 0,-100\n}\n}\n"
    "}\n"
    "Connections: {\nC: 'OO',2,0\nC: 'OO',1,2\nC: 'OO',4,3\nC: 'OO',5,4\nC: 'OP',5,2, 'Lcl Translation'\n"
    "C: 'OP',6,5, 'd|X'\n}\n";

TEST(an_fbx_keeps_its_units_its_up_and_the_timing_of_its_clip) {
    write_scene("sign.fbx", "%s", fbx_sign);
    assert_spans(show("sign.fbx", ", 'color': '#ff0000', 'animation': 'Slide'", "--time 1"), RED, -1.27, 1.27, 0, 1.27);
}

TEST(damaged_files_are_refused) {
    static const char *const cases[][3] = {{"empty.obj", "", "the file is empty"},
                                           {"wide.obj", "\xff\xfev", "UTF-16"},
                                           {"points.obj", OBJ_SQUARE, "no triangles"},
                                           {"wrong.obj", OBJ_SQUARE "f 1 2 99\n", "Assimp cannot read it"},
                                           {"text.fbx", "Not a model at all.", "Assimp cannot read it"},
                                           {"model.blend", "BLENDER", "Models end in .gltf, .glb, .fbx or .obj"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        write_scene(cases[i][0], "%s", cases[i][1]);
        assert_int_equal(run_viewer("render %s -o out.png", cases[i][0]), 1);
        assert_contains(viewer_errors(), cases[i][0]);
        assert_contains(viewer_errors(), cases[i][2]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_obj_finds_a_texture_that_was_saved_with_a_windows_path),
        cmocka_unit_test(a_byte_order_mark_changes_neither_an_obj_nor_its_materials),
        cmocka_unit_test(an_obj_without_its_materials_is_shown_with_a_warning),
        cmocka_unit_test(an_fbx_keeps_its_units_its_up_and_the_timing_of_its_clip),
        cmocka_unit_test(damaged_files_are_refused),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
