#include "app/commands.h"

#include <stdio.h>

enum { EXIT_DONE, EXIT_BAD_INPUT, EXIT_BAD_USAGE };

int main(int count, char **arguments) {
    options chosen;
    problem why = {""};
    if (!options_parse(&chosen, count, arguments, &why)) {
        tell("%s", why.text);
        fputs("Usage: depthfx render SCENE -o OUT.png, or depthfx view SCENE. See depthfx --help.\n", stderr);
        return EXIT_BAD_USAGE;
    }
    if (chosen.command == COMMAND_HELP) {
        options_print_help();
    } else if (chosen.command == COMMAND_VERSION) {
        printf("depthfx %s\n", dfx_version());
    } else if (!(chosen.command == COMMAND_VIEW ? view_command : render_command)(&chosen, &why)) {
        tell("%s", why.text);
        return EXIT_BAD_INPUT;
    }
    return EXIT_DONE;
}
