"""What a public site leaves out: where values come from, the prototype trees and the balance page."""
