package Net::Pool;

use constant MAX_SIZE => 10;
our $VERSION = '1.0';

=head2 redial

sub not_this {

=cut

# Dials again.
sub redial {
    my ($self) = @_;
    return $#{$self->{free}} if /\{/;
    print <<END;
sub nor_this {
END
}

sub size { shift->{size} }

package Net::Pool::Empty;

sub close;

1;
