#include "core/geo/proposal.h"

#include <Eigen/Dense>

#include <algorithm>
#include <map>
#include <set>

#include "core/base/phrase.h"
#include "core/geo/geos.h"

namespace isogloss {
namespace {

constexpr std::size_t kMostLabels = 100;
constexpr std::size_t kMostSites = 800;
constexpr int kCellsAcross = 1000;
/// How far from the nearest speaker the regions reach, in cells.
constexpr int kReach = 40;
constexpr int kNoLabel = -1;

/// A row a point: its direction from the Earth's centre, and its latitude in radians.
using Sites = Eigen::Array<double, Eigen::Dynamic, 4>;

Eigen::Array4d site_of(GeoPoint point) {
  const auto [x, y, z] = direction_of(point);
  return {x, y, z, point.latitude * kRadiansPerDegree};
}

struct Kernel {
  /// In Earth radii.
  double length = 1;
  /// How many times a step north counts for a step east.
  double stretch = 1;
  double noise = 0;

  Eigen::VectorXd between(const Sites& sites, const Eigen::Array4d& site) const {
    const Eigen::ArrayXd north = (sites.col(3) - site[3]).square();
    const Eigen::ArrayXd all =
        (sites.col(0) - site[0]).square() + (sites.col(1) - site[1]).square() + (sites.col(2) - site[2]).square();
    return (((all - north).max(0) + stretch * stretch * north).sqrt() / -length).exp();
  }

  Eigen::LLT<Eigen::MatrixXd> factorise(const Sites& sites) const {
    Eigen::MatrixXd covariance(sites.rows(), sites.rows());
    for (Eigen::Index row = 0; row < sites.rows(); ++row) covariance.col(row) = between(sites, sites.row(row));
    covariance.diagonal().array() += noise;
    return covariance.llt();
  }
};

/// Tells the likeliest label anywhere.
class Kriging {
 public:
  Kriging(std::span<const LabelledPoint> points, std::span<const std::string> labels, const Monitor& monitor) {
    gather_sites(points, labels);
    choose_kernel(monitor);
    weights_ = kernel_.factorise(sites_).solve(shares_);
  }

  int label_at(GeoPoint point) const {
    Eigen::Index best = 0;
    (weights_.transpose() * kernel_.between(sites_, site_of(point))).maxCoeff(&best);
    return static_cast<int>(best);
  }

 private:
  /// A town counts once, however many speakers it has. Past the limit, so do ever larger squares.
  void gather_sites(std::span<const LabelledPoint> points, std::span<const std::string> labels) {
    std::map<std::pair<long, long>, std::vector<const LabelledPoint*>> squares;
    for (double degrees = 0.001; squares.empty() || squares.size() > kMostSites; degrees *= 1.5) {
      squares.clear();
      for (const LabelledPoint& point : points) {
        squares[{std::lround(point.position.latitude / degrees), std::lround(point.position.longitude / degrees)}]
            .push_back(&point);
        if (squares.size() > kMostSites) break;
      }
    }
    sites_ = Sites::Zero(std::ssize(squares), 4);
    shares_ = Eigen::MatrixXd::Zero(std::ssize(squares), std::ssize(labels));
    Eigen::Index row = 0;
    for (const auto& [square, members] : squares) {
      const double share = 1 / static_cast<double>(members.size());
      for (const LabelledPoint* member : members) {
        sites_.row(row) += share * site_of(member->position).transpose();
        shares_(row, std::ranges::lower_bound(labels, member->label) - labels.begin()) += share;
      }
      ++row;
    }
  }

  /// The geometric mean of some kernels, each weighted by how likely it makes the labels.
  void choose_kernel(const Monitor& monitor) {
    const auto count = static_cast<double>(sites_.rows());
    const Eigen::ArrayXXd directions = sites_.leftCols(3);
    const double spread = 1e-6 + std::sqrt((directions.rowwise() - directions.colwise().mean()).square().sum() / count);
    std::vector<std::pair<double, Kernel>> tried;
    for (const double length : {0.4, 1.0, 2.5}) {
      for (const double stretch : {0.6, 1.0, 1.6, 2.5, 4.0}) {
        for (const double noise : {0.02, 0.15}) {
          monitor.report(phrase("Proposing regions"), static_cast<double>(tried.size()) / 60);
          const Kernel kernel{length * spread, stretch, noise};
          const auto factors = kernel.factorise(sites_);
          const double misfit = factors.matrixL().solve(shares_).squaredNorm();
          tried.emplace_back(-factors.matrixLLT().diagonal().array().log().sum() - count / 2 * std::log(misfit),
                             kernel);
        }
      }
    }
    const double best = std::ranges::max(tried, {}, &std::pair<double, Kernel>::first).first;
    Eigen::Array3d sum = Eigen::Array3d::Zero();
    double total = 0;
    for (const auto& [log_likelihood, kernel] : tried) {
      const double weight = std::exp(log_likelihood - best);
      sum += weight * Eigen::Array3d(kernel.length, kernel.stretch, kernel.noise).log();
      total += weight;
    }
    const Eigen::Array3d mean = (sum / total).exp();
    kernel_ = {mean[0], mean[1], mean[2]};
  }

  Sites sites_;
  /// A row a site, a column a label.
  Eigen::MatrixXd shares_;
  Eigen::MatrixXd weights_;
  Kernel kernel_;
};

/// Square cells of latitude and longitude around some points, with a margin of unlabelled ones.
class LabelGrid {
 public:
  explicit LabelGrid(std::vector<GeoPoint> points) {
    // Longitudes are numbered from the far side of the widest gap, which may not be the 180th meridian.
    std::ranges::sort(points, {}, &GeoPoint::longitude);
    GeoPoint low{90, points.front().longitude};
    GeoPoint high{-90, points.back().longitude};
    for (std::size_t index = 0; index < points.size(); ++index) {
      low.latitude = std::min(low.latitude, points[index].latitude);
      high.latitude = std::max(high.latitude, points[index].latitude);
      const double around = points[std::max<std::size_t>(index, 1) - 1].longitude + 360;
      if (around - points[index].longitude >= high.longitude - low.longitude) continue;
      low.longitude = points[index].longitude;
      high.longitude = around;
    }
    const double middle = (low.longitude + high.longitude) / 2;
    cell_ = std::max({high.latitude - low.latitude, high.longitude - low.longitude, 0.1}) / kCellsAcross;
    origin_ = {low.latitude - (kReach + 2) * cell_,
               longitude_near(middle, 0) - (middle - low.longitude) - (kReach + 2) * cell_};
    const auto cells = [&](double degrees) { return static_cast<int>(degrees / cell_) + 2 * kReach + 5; };
    labels_.setConstant(cells(high.latitude - low.latitude), cells(high.longitude - low.longitude), kNoLabel);
    std::set<std::pair<int, int>> occupied;
    for (const GeoPoint point : points)
      occupied.insert(cell_of({point.latitude, longitude_near(point.longitude, longitude_near(middle, 0))}));
    for (const auto& [row, column] : occupied) mark_around(row, column);
  }

  void fill(const Kriging& kriging, const Monitor& monitor) {
    for (int row = 0; row < labels_.rows(); ++row) {
      monitor.report(phrase("Proposing regions"), 0.5 + 0.5 * row / static_cast<double>(labels_.rows()));
      for (int column = 0; column < labels_.cols(); ++column) {
        const GeoPoint centre = point_at(row + 0.5, column + 0.5);
        int& label = labels_(row, column);
        if (label != kNoLabel) label = std::abs(centre.latitude) + cell_ < 90 ? kriging.label_at(centre) : kNoLabel;
      }
    }
  }

  /// Each border is smoothed once, so that the regions on its two sides still fit.
  std::vector<MapRegion> trace(std::span<const std::string> names) const {
    GEOSContextHandle_t context = geos::context();
    const geos::Geometry borders = geos::own(GEOSLineMerge_r(context, cell_edges().get()));
    const geos::Geometry smooth = geos::own(GEOSTopologyPreserveSimplify_r(context, borders.get(), 1.1 * cell_));
    const geos::Geometry noded = geos::own(GEOSUnaryUnionPrec_r(context, smooth.get(), geos::kGrid));
    const GEOSGeometry* lines = noded.get();
    std::vector<MapRegion> regions;
    for (const GeoPolygon& face : geos::to_shape(geos::own(GEOSPolygonize_r(context, &lines, 1)).get())) {
      const auto [row, column] = cell_of(middle_of({face}));
      const int label = labels_(row, column);
      if (label != kNoLabel) regions.push_back({names[static_cast<std::size_t>(label)], {face}});
    }
    std::ranges::stable_sort(regions, {}, &MapRegion::name);
    return mend_regions(regions);
  }

 private:
  GeoPoint point_at(double row, double column) const {
    return {origin_.latitude + row * cell_, origin_.longitude + column * cell_};
  }
  std::pair<int, int> cell_of(GeoPoint point) const {
    return {static_cast<int>((point.latitude - origin_.latitude) / cell_),
            static_cast<int>((point.longitude - origin_.longitude) / cell_)};
  }

  void mark_around(int row, int column) {
    for (int east = -kReach; east <= kReach; ++east) {
      const auto north = static_cast<int>(std::sqrt(kReach * kReach + kReach - east * east));
      labels_.col(column + east).segment(row - north, 2 * north + 1).setZero();
    }
  }

  /// Those between cells that differ.
  geos::Geometry cell_edges() const {
    std::vector<geos::Geometry> edges;
    for (int row = 1; row < labels_.rows(); ++row) {
      for (int column = 1; column < labels_.cols(); ++column) {
        const GeoPoint corner = point_at(row, column);
        if (labels_(row, column) != labels_(row - 1, column))
          edges.push_back(geos::line({corner, point_at(row, column + 1)}));
        if (labels_(row, column) != labels_(row, column - 1))
          edges.push_back(geos::line({corner, point_at(row + 1, column)}));
      }
    }
    return geos::collect(GEOS_MULTILINESTRING, std::move(edges));
  }

  GeoPoint origin_;
  /// In degrees.
  double cell_ = 0;
  Eigen::ArrayXXi labels_;
};

}  // namespace

std::vector<MapRegion> propose_regions(std::span<const LabelledPoint> labelled, std::span<const GeoPoint> others,
                                       const Monitor& monitor) {
  std::set<std::string> distinct;
  std::vector<GeoPoint> points(others.begin(), others.end());
  for (const auto& [position, label] : labelled) {
    distinct.insert(label);
    points.push_back(position);
  }
  if (distinct.size() < 2)
    throw Error(
        phrase("Regions are proposed from speakers whose towns are known, with two labels or more. Label some first."));
  if (distinct.size() > kMostLabels) {
    throw Error(phrase("The field has {} different labels, and regions can be proposed for at most {}.",
                       distinct.size(), kMostLabels));
  }
  const std::vector<std::string> labels(distinct.begin(), distinct.end());
  LabelGrid grid(std::move(points));
  grid.fill(Kriging(labelled, labels, monitor), monitor);
  return grid.trace(labels);
}

}  // namespace isogloss
