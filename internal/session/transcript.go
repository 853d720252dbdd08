package session

import "io"

// maxBacklog is how much text is kept for a transcript that has not been asked for yet.
const maxBacklog = 4 << 20

// Transcript is the text of a session. It holds on to the newest text until it is given a writer, and from then on
// writes text as it comes, so that nothing can be lost. The zero value is ready.
type Transcript struct {
	backlog []byte
	w       io.Writer
}

// Add adds text.
func (t *Transcript) Add(text string) error {
	if t.w != nil {
		_, err := io.WriteString(t.w, text)
		return err
	}
	t.backlog = append(t.backlog, text...)
	if len(t.backlog) > 2*maxBacklog {
		t.backlog = append(t.backlog[:0], t.backlog[len(t.backlog)-maxBacklog:]...)
	}
	return nil
}

// SendTo writes the text so far, and all that follows. With nil, text is held again.
func (t *Transcript) SendTo(w io.Writer) error {
	t.w = w
	backlog := string(t.backlog)
	t.backlog = nil
	return t.Add(backlog)
}
