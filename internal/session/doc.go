// Package session holds the rules of a game that is being played, for every front end to share. It has no user
// interface, and touches neither the disk nor the environment.
package session
