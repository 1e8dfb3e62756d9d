#include "walker.h"

bench_mesh bench_mesh_make(const figure_mesh *mesh) {
    bench_mesh made = {.indices = (GLsizei)mesh->index_count};
    const GLsizei stride = sizeof(figure_vertex);
    glGenVertexArrays(1, &made.vertex_array);
    glBindVertexArray(made.vertex_array);
    glGenBuffers(2, made.buffers);
    glBindBuffer(GL_ARRAY_BUFFER, made.buffers[0]);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)mesh->vertex_count * stride, mesh->vertices, GL_STATIC_DRAW);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, made.buffers[1]);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)mesh->index_count * 4, mesh->indices, GL_STATIC_DRAW);
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, stride, bench_offset(offsetof(figure_vertex, position)));
    glVertexAttribPointer(1, 3, GL_FLOAT, GL_FALSE, stride, bench_offset(offsetof(figure_vertex, color)));
    glVertexAttribIPointer(2, 4, GL_UNSIGNED_BYTE, stride, bench_offset(offsetof(figure_vertex, joints)));
    glVertexAttribPointer(3, 4, GL_FLOAT, GL_FALSE, stride, bench_offset(offsetof(figure_vertex, weights)));
    for (GLuint attribute = 0; attribute < 4; attribute++) {
        glEnableVertexAttribArray(attribute);
    }
    return made;
}

void bench_mesh_free(bench_mesh *mesh) {
    glDeleteVertexArrays(1, &mesh->vertex_array);
    glDeleteBuffers(2, mesh->buffers);
}

bench_walker bench_walker_make(void) {
    figure_mesh mesh;
    bench_require(figure_build(&mesh), "out of memory.");
    bench_walker walker = {.program = bench_program("figure.vert.glsl", "tint.frag.glsl", NULL),
                           .mesh = bench_mesh_make(&mesh)};
    walker.to_clip = glGetUniformLocation(walker.program, "u_to_clip");
    walker.joints = glGetUniformLocation(walker.program, "u_joints");
    walker.tint = glGetUniformLocation(walker.program, "u_tint");
    figure_free(&mesh);
    return walker;
}

void bench_walker_free(bench_walker *walker) {
    glDeleteProgram(walker->program);
    bench_mesh_free(&walker->mesh);
}

void bench_walker_draw(const bench_walker *walker, const float model_to_clip[16], const bench_pose *pose,
                       const float tint[4]) {
    glUseProgram(walker->program);
    glBindVertexArray(walker->mesh.vertex_array);
    glUniformMatrix4fv(walker->to_clip, 1, GL_FALSE, model_to_clip);
    glUniformMatrix4fv(walker->joints, FIGURE_JOINTS, GL_FALSE, pose->joints[0]);
    glUniform4fv(walker->tint, 1, tint ? tint : (const float[4]){0});
    glDrawElements(GL_TRIANGLES, walker->mesh.indices, GL_UNSIGNED_INT, NULL);
}
