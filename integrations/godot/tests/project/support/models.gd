extends RefCounted
## Meshes and textures that the tests build for themselves.


## A bar 2 m tall whose top half follows the second bone, at its middle.
static func rig(material: Material) -> Skeleton3D:
	var skeleton: Skeleton3D = Skeleton3D.new()
	skeleton.add_bone("hip")
	skeleton.add_bone("arm")
	var box: BoxMesh = BoxMesh.new()
	box.size = Vector3(0.3, 2, 0.3)
	box.subdivide_height = 7
	var arrays: Array = box.get_mesh_arrays()
	var bones: PackedInt32Array = []
	var weights: PackedFloat32Array = []
	for vertex: Vector3 in arrays[Mesh.ARRAY_VERTEX]:
		bones.append_array([int(vertex.y > 0.1), 0, 0, 0])
		weights.append_array([1, 0, 0, 0])
	arrays[Mesh.ARRAY_BONES] = bones
	arrays[Mesh.ARRAY_WEIGHTS] = weights
	var mesh: ArrayMesh = ArrayMesh.new()
	mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
	mesh.surface_set_material(0, material)
	var instance: MeshInstance3D = MeshInstance3D.new()
	instance.mesh = mesh
	instance.skeleton = ^".."
	skeleton.add_child(instance)
	return skeleton


## A 1 m cube whose one blend shape makes it 3 m wide.
static func morphing_cube() -> ArrayMesh:
	var arrays: Array = BoxMesh.new().get_mesh_arrays()
	var vertices: PackedVector3Array = arrays[Mesh.ARRAY_VERTEX]
	var wide: Array = []
	wide.resize(Mesh.ARRAY_MAX)
	wide[Mesh.ARRAY_VERTEX] = Transform3D.IDENTITY.scaled(Vector3(3, 1, 1)) * vertices
	wide[Mesh.ARRAY_NORMAL] = arrays[Mesh.ARRAY_NORMAL]
	wide[Mesh.ARRAY_TANGENT] = arrays[Mesh.ARRAY_TANGENT]
	var mesh: ArrayMesh = ArrayMesh.new()
	mesh.blend_shape_mode = Mesh.BLEND_SHAPE_MODE_NORMALIZED
	mesh.add_blend_shape("wide")
	mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays, [wide])
	return mesh


## White, and clear outside the circle that touches its sides.
static func disc() -> ImageTexture:
	var image: Image = Image.create_empty(128, 128, false, Image.FORMAT_RGBA8)
	for y: int in 128:
		for x: int in 128:
			var inside: float = 64.0 - Vector2(x - 63.5, y - 63.5).length()
			image.set_pixel(x, y, Color(1, 1, 1, clampf(inside / 4.0 + 0.5, 0.0, 1.0)))
	return ImageTexture.create_from_image(image)
