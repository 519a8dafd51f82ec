// What the start-up of the command is set against.
int main() {}
