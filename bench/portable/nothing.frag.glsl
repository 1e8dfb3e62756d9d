// For a draw that writes only depth.
void main() {
}
