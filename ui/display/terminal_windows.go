package display

import "os"

const keyboardPath = "CONIN$"

// notifyResize does nothing: a console sends its new size among the keys, where Bubble Tea finds it.
func notifyResize(chan<- os.Signal) {}
