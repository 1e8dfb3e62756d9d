@tool
extends RefCounted
## Builds the untouched layer: a copy of the ground's upward faces, raised, with a skirt at its edge.

## The least upward part of a normal that holds a layer; about 84 degrees.
const STEEPEST: float = 0.1


## The triangles of `mesh` that look up once turned by `basis`, with that applied.
static func upward_faces(mesh: Mesh, basis: Basis) -> PackedVector3Array:
	var faces: PackedVector3Array = Transform3D(basis) * mesh.get_faces()
	if basis.determinant() < 0.0:
		faces.reverse()
	var upward: PackedVector3Array = []
	for i: int in range(0, faces.size(), 3):
		if Plane(faces[i], faces[i + 1], faces[i + 2]).y > STEEPEST:
			upward.append_array(faces.slice(i, i + 3))
	return upward


## UV.x is 0 on the top. On the skirt it is 1, and UV.y is how far a vertex lies below the top.
static func build(faces: PackedVector3Array, depth: float) -> ArrayMesh:
	var arrays: Array = []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = Transform3D(Basis.IDENTITY, Vector3.UP * depth) * faces
	var top: SurfaceTool = SurfaceTool.new()
	top.create_from_arrays(arrays)
	top.generate_normals()
	top.index()
	var mesh: ArrayMesh = top.commit()
	_skirt(top.commit_to_arrays(), depth).commit(mesh)
	return mesh


static func _skirt(top: Array, depth: float) -> SurfaceTool:
	var vertices: PackedVector3Array = top[Mesh.ARRAY_VERTEX]
	var indices: PackedInt32Array = top[Mesh.ARRAY_INDEX]
	# An edge between two triangles comes up once in each direction.
	var open_edges: Dictionary[Vector2i, bool] = {}
	for i: int in indices.size():
		var next: int = indices[i - 2 if i % 3 == 2 else i + 1]
		if not open_edges.erase(Vector2i(next, indices[i])):
			open_edges[Vector2i(indices[i], next)] = true
	var skirt: SurfaceTool = SurfaceTool.new()
	skirt.begin(Mesh.PRIMITIVE_TRIANGLES)
	skirt.set_smooth_group(-1)
	for edge: Vector2i in open_edges:
		for corner: int in [1, 0, 2, 1, 2, 3]:
			var below: float = depth * (corner >> 1)
			skirt.set_uv(Vector2(1.0, below))
			skirt.add_vertex(vertices[edge[corner & 1]] + Vector3.DOWN * below)
	skirt.generate_normals()
	return skirt
