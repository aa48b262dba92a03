package result

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// Command is a line for a POSIX shell, word by word, each quoted already.
type Command []string

// endOfFlags is bare only where [Command.Names] puts it, since [Quote] quotes it.
const endOfFlags = "--"

func (c Command) String() string { return strings.Join(c, " ") }

// With returns c with more arguments, which stay text whatever they hold. They go before any end of its flags.
func (c Command) With(args ...any) Command {
	words := make(Command, len(args))
	for i, arg := range args {
		words[i] = Quote(fmt.Sprint(arg))
	}
	return c.And(words)
}

// And is [Command.With] for words that are quoted already.
func (c Command) And(words Command) Command {
	end := slices.Index(c, endOfFlags)
	if end < 0 {
		end = len(c)
	}
	return slices.Concat(c[:end], words, c[end:])
}

// Flag returns c with a flag, unless its value is the default.
func (c Command) Flag(name string, value, byDefault any) Command {
	if value == byDefault {
		return c
	}
	return c.With("--"+name, value)
}

// Switch returns c with a flag that takes no value, if it is on.
func (c Command) Switch(name string, on bool) Command {
	if !on {
		return c
	}
	return c.With("--" + name)
}

// Names returns c with arguments that are no flags, though they may look like some.
func (c Command) Names(names ...string) Command {
	c = slices.Clone(c)
	if slices.ContainsFunc(names, func(name string) bool { return len(name) > 1 && name[0] == '-' }) {
		c = append(c, endOfFlags)
	}
	for _, name := range names {
		c = append(c, Quote(name))
	}
	return c
}

// Quote joins words, quoting those that a POSIX shell would not take as they are.
func Quote(words ...string) string {
	special := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-_./:=,+@%", r)
	}
	quoted := make([]string, len(words))
	for i, word := range words {
		if quoted[i] = word; word == "" || word == endOfFlags || word[0] == '=' || strings.ContainsFunc(word, special) {
			quoted[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(quoted, " ")
}
