package gamefile

// RewrittenTape lets the fuzz test leave the disk alone.
var RewrittenTape = (*Game).rewrittenTape
