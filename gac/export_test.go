package gac

// Follow is Code.follow, for tests.
var Follow = Code.follow
