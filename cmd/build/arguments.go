package main

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/alecthomas/kong"

	"example.com/bouton/internal/diag"
)

var (
	// takesValue matches the flags whose value is the next argument.
	takesValue = regexp.MustCompile(`^(-D?[sdbp]|--(source|destination|base-url|port|bind|heaps|size|reserve))$`)

	// negation matches a program, such as -1 or -canonical("^"), that kong would read as flags.
	negation = regexp.MustCompile(`^-([^-a-zA-Z]|\w\w+[.(])`)
)

// arrange rewrites the calls that people make and kong would refuse: flags before the command,
// -d=DIR, "help COMMAND", and a program that starts with a minus. The result starts with the command, if
// one was named.
func arrange(args []string) []string {
	var split []string
	for _, arg := range args {
		if flag, value, ok := strings.Cut(arg, "="); ok && !strings.HasPrefix(arg, "--") && takesValue.MatchString(flag) {
			split = append(split, flag, value)
		} else {
			split = append(split, arg)
		}
	}
	args = split

	first := 0
	for first < len(args) && strings.HasPrefix(args[first], "-") {
		if takesValue.MatchString(args[first]) {
			first++
		}
		first++
	}
	if first >= len(args) {
		return args
	}
	command, flags, rest := args[first], args[:first], args[first+1:]
	switch program := slices.IndexFunc(rest, negation.MatchString); {
	case command == "help":
		return slices.Concat(rest, []string{"--help"})
	case command == "new" && len(rest) > 0:
		return slices.Concat([]string{command, rest[0]}, flags, rest[1:])
	case command == "eval" && program >= 0 && !slices.Contains(rest, "--"):
		return slices.Concat([]string{command}, flags, rest[:program], rest[program+1:], []string{"--", rest[program]})
	}
	return slices.Concat([]string{command}, flags, rest)
}

// commandOf returns the word that stands for the command in arranged arguments.
func commandOf(args []string) string {
	if len(args) == 0 || strings.HasPrefix(args[0], "-") {
		return "build"
	}
	return args[0]
}

// wantsReport tells whether the caller waits for a [report], however wrong the rest of the call is.
func wantsReport(args []string) bool {
	return slices.Contains(args, "--json") && slices.Contains([]string{"build", "check"}, commandOf(args))
}

// parse reads arranged arguments. An error is a [diag.Fault].
func parse(parser *kong.Kong, args []string) (*kong.Context, error) {
	var names []string
	for _, command := range parser.Model.Children {
		names = append(names, command.Name)
	}
	command := commandOf(args)
	if !slices.Contains(names, command) {
		return nil, unknownCommand(command, names)
	}
	call, err := parser.Parse(args)
	if err != nil {
		return nil, &diag.Fault{Message: strings.TrimPrefix(err.Error(), command+": "), Remedy: "see bouton " + command + " --help"}
	}
	return call, nil
}

func unknownCommand(word string, names []string) error {
	remedy := "the commands are " + strings.Join(names, ", ")
	if info, err := os.Stat(word); err == nil && info.IsDir() {
		remedy = "to build the site in that folder, run: bouton --source " + shellWord(word)
	} else if nearest := diag.Nearest(word, slices.Values(names)); nearest != "" {
		remedy = "did you mean " + nearest + "?"
	}
	return &diag.Fault{Message: fmt.Sprintf("there is no command %q", word), Remedy: remedy}
}

var plainWord = regexp.MustCompile(`^[\pL\pM\pN_./:+@,-]+$`)

// shellWord writes a folder's name so that it can be pasted into a command.
func shellWord(dir string) string {
	if strings.HasPrefix(dir, "-") {
		dir = "./" + dir
	}
	switch {
	case plainWord.MatchString(dir):
		return dir
	case os.PathSeparator == '\\':
		return `"` + dir + `"`
	}
	return "'" + strings.ReplaceAll(dir, "'", `'\''`) + "'"
}

// A natural is a flag that takes 0, 1, 2 and so on.
type natural int

// Decode is called by kong, which by itself would read -1 as another flag.
func (n *natural) Decode(ctx *kong.DecodeContext) error {
	token := ctx.Scan.Pop()
	if token.IsEOL() {
		return errors.New("expected a whole number after it")
	}
	value, err := strconv.ParseUint(token.String(), 10, strconv.IntSize-1)
	if errors.Is(err, strconv.ErrRange) {
		return fmt.Errorf("%s is too large", token)
	} else if err != nil {
		return fmt.Errorf("expected a whole number of 0 or more, not %q", token)
	}
	*n = natural(value)
	return nil
}
